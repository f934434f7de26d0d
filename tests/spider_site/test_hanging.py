"""Outside parts that stop answering without dying. A request that hung would time out here."""

import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.core.mail import send_mail

from spider_site.lib.circuit_breaker import CircuitBreaker


def numbered_game(api):
    game = api.post("/games", json={"kind": "numbered", "suits": 1, "number": 1})
    return f"/games/{game.raise_for_status().json()['id']}"


def test_play_goes_on_while_redis_is_paused(site):
    players = [site.guest() for _ in range(5)]

    def play(api):
        assert api.post("/games", json={"kind": "random", "suits": 2}).status_code in (201, 503)
        game = numbered_game(api)
        api.post(f"{game}/moves", json={"after": 0, "moves": ["D"]}).raise_for_status()
        assert api.post(f"{game}/hint").status_code == 202
        api.get(f"{site.url}/boards").raise_for_status()

    # A process of its own, which will take Redis to be silent for a while longer.
    url = site.add_web()
    try:
        for api in players:
            api.base_url = f"{url}/api/v1"
        with site.redis.process.paused(), ThreadPoolExecutor(len(players)) as pool:
            list(pool.map(play, players))
    finally:
        site.webs.pop().kill()


def test_a_paused_postgres_fails_the_health_check_and_loses_no_move(site):
    api = site.guest()
    game = numbered_game(api)
    with ThreadPoolExecutor() as pool:
        with site.postgres.process.paused():
            move = pool.submit(api.post, f"{game}/moves", json={"after": 0, "moves": ["D"]})
            with httpx.Client(base_url=site.url, timeout=60, trust_env=False) as probe:
                assert probe.get("/healthz").status_code == 503
                assert probe.get("/livez").status_code == 200
            assert not move.done()
        assert move.result().json()["moves"] == 1


def test_a_silent_mail_server_is_waited_for_once(settings, monkeypatch):
    monkeypatch.setattr(
        "spider_site.server.mail._mail_server", CircuitBreaker(0.05, open_seconds=600)
    )
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_BACKEND = "spider_site.server.mail.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = silent.getsockname()
        settings.EMAIL_TIMEOUT = 0.05
        for cause in ("timed out", "timed out a moment ago"):
            with pytest.raises(OSError, match=cause):
                send_mail("Subject", "Words", None, ["ada@spider.example"])


def test_a_service_is_tried_again_after_its_rest_and_at_once_if_it_only_refused():
    def fail(breaker):
        with pytest.raises(OSError) as failure, breaker.guard(TimeoutError):  # noqa: PT011
            raise ConnectionError
        return failure.type

    for breaker in (
        CircuitBreaker(slow_seconds=0, open_seconds=0),
        CircuitBreaker(600, open_seconds=600),
    ):
        assert [fail(breaker), fail(breaker)] == [ConnectionError] * 2
