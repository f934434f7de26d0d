"""Races on a running site, through its API."""

from tests.support.servers import wait_until


def post(client, path, body=None):
    """Asks again for as long as the site says that no deal is ready."""

    def answered():
        response = client.post(path, json=body or {})
        return response.status_code != 503 and response.raise_for_status()

    return wait_until(answered, path).json()


def ready_race(host, *others, **rules):
    race = post(host, "/races", {"suits": 1} | rules)["id"]
    for other in others:
        post(other, f"/races/{race}/join")
        post(other, f"/races/{race}/ready")
    return race


def fast_forward(site, race, seconds):
    """Has the race begin that much earlier, on a site that runs on PostgreSQL."""
    earlier = f"- interval '{seconds} seconds'"
    times = f"starts_at = starts_at {earlier}, closes_at = closes_at {earlier}"
    site.sql(f"UPDATE races_race SET {times} WHERE id = %s", race)
    games = "SELECT game_id FROM races_seat WHERE race_id = %s"
    site.sql(f"UPDATE play_game SET deadline = deadline {earlier} WHERE id IN ({games})", race)
    site.sql(f"UPDATE play_move SET at = at {earlier} WHERE game_id IN ({games})", race)


def game_in(client, race):
    return wait_until(lambda: client.get(f"/races/{race}").json()["game"], "the start")


def send_moves(client, game, moves, after=0):
    for number, move in enumerate(moves, after):
        post(client, f"/games/{game}/moves", {"after": number, "moves": [move]})
