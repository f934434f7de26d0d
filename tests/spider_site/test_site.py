"""The site as docker-compose.yml runs it."""

import json
import socket
from contextlib import ExitStack
from pathlib import Path

import httpx

from tests.support.servers import wait_until


def test_a_real_worker_answers_a_hint_off_the_par_line(site):
    api = site.guest()
    game = api.post("/games", json={"kind": "numbered", "suits": 1, "number": 1}).json()
    api.post(f"/games/{game['id']}/moves", json={"after": 0, "moves": ["D"]}).raise_for_status()

    def answer():
        response = api.post(f"/games/{game['id']}/hint")
        return response.status_code == 200 and response.json()

    assert wait_until(answer, "the hint").keys() in ({"verdict", "move"}, {"verdict", "go_back"})


def test_a_body_over_64_kib_is_refused_and_a_chunked_one_is_read(site):
    api, headers = site.guest(), {"Content-Type": "application/json"}
    asked = json.dumps({"kind": "numbered", "number": 1}).encode()
    assert api.post("/games", content=iter([asked[:9], asked[9:]]), headers=headers).is_success
    assert api.post("/games", content=asked.ljust(65536), headers=headers).is_success
    refusal = api.post("/games", content=asked.ljust(65537), headers=headers)
    assert (refusal.status_code, refusal.json()["code"]) == (413, "too_large")


def test_senders_that_stall_hold_no_thread(site):
    api = site.guest()
    with ExitStack() as stack:
        for _ in range(20):
            stalled = socket.create_connection(("127.0.0.1", httpx.URL(site.url).port))
            stack.enter_context(stalled).sendall(
                b"POST /bring HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n"
                b"Content-Type: application/x-www-form-urlencoded\r\n"
                b"Cookie: csrftoken=" + b"a" * 32 + b"\r\n\r\n"
            )
        assert api.get("/me").status_code == 200


def test_hashed_files_go_out_compressed_and_immutable_under_a_strict_policy(site):
    with httpx.Client(base_url=site.url, trust_env=False) as browser:
        page = browser.get("/")
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]
        manifest = browser.get("/static/manifest.json").json()
        script = browser.get(f"/static/{manifest['src/entries/table.ts']['file']}")
    assert script.headers["Content-Encoding"] in ("gzip", "br")
    assert "immutable" in script.headers["Cache-Control"]


def test_requests_that_succeed_are_not_logged(site):
    site.guest().get("/me?marker").raise_for_status()
    assert "marker" not in Path(site.log.name).read_text()


def test_the_short_way_to_a_move_still_checks_the_token_and_the_host(site):
    api = site.guest()
    game = api.post("/games", json={"kind": "numbered", "number": 1}).json()["id"]

    def status(**headers):
        batch = {"after": 0, "moves": ["D"]}
        return api.post(f"/games/{game}/moves", json=batch, headers=headers).status_code

    assert status(**{"X-CSRFToken": "a" * 32}) == 403
    assert status(Origin="https://elsewhere.example") == 403
    assert status(Host="elsewhere.example") == 400
    assert api.get(f"/games/{game}").json()["moves"] == 0
    assert status() == 200


def test_a_web_process_ends_its_streams_and_stops_cleanly_when_asked(site):
    url = site.add_web()
    api, web = site.guest(url), site.webs[-1].running
    with api.stream("GET", url + api.post("/live", json={}).json()["url"]) as stream:
        lines = stream.iter_lines()
        assert next(lines) == "event: ready"
        web.terminate()
        list(lines)  # raises if the connection is cut instead
    assert web.wait() == 0
