from tests.support.servers import wait_until


def test_a_real_worker_answers_a_hint_off_the_par_line(site):
    api = site.guest()
    game = api.post("/games", json={"kind": "random", "suits": 1}).json()
    api.post(f"/games/{game['id']}/moves", json={"after": 0, "moves": ["D"]}).raise_for_status()

    def answer():
        response = api.post(f"/games/{game['id']}/hint")
        return response.status_code == 200 and response.json()

    assert wait_until(answer, "the hint")["verdict"] in ("winnable", "unknown")
