"""The stream handler under a real uvicorn, in a thread of this process."""

import socket
import threading
import uuid
from contextlib import ExitStack

import httpx
import pytest
import time_machine
import uvicorn
from django.db import transaction
from django.utils import timezone

from game.live import events, tickets
from game.live.asgi import with_streams
from game.live.hub import MAX_BACKLOG, Stream, hub
from tests.support.servers import wait_until

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["with Redis", "without Redis"])
def server(request, settings):
    if request.param == "without Redis":
        settings.REDIS_URL = ""
    listener = socket.create_server(("127.0.0.1", 0))
    running = uvicorn.Server(uvicorn.Config(with_streams(None), log_config=None, lifespan="on"))
    thread = threading.Thread(target=running.run, args=[[listener]])
    thread.start()
    wait_until(lambda: running.started and hub.accepting, "the server")
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    with httpx.Client(base_url=address, timeout=30, trust_env=False) as client:
        yield client
    running.should_exit = True
    thread.join()


@pytest.fixture
def open_stream(server):
    """Opens a stream, and gives a function that reads its next event."""
    with ExitStack() as streams:

        def open_one(player_id, topic=None):
            url = tickets.stream_url(player_id, topic)
            lines = streams.enter_context(server.stream("GET", url)).iter_lines()

            def next_event():
                return [next(lines) for _ in range(3)][:2]

            assert next_event() == ["event: ready", "data: {}"]
            return next_event

        yield open_one


def test_events_reach_only_their_listeners(open_stream, django_capture_on_commit_callbacks):
    race = uuid.uuid4()
    watcher, other = open_stream(1, race), open_stream(2)
    with django_capture_on_commit_callbacks(execute=True):
        events.publish(race, "progress", {"text": "two\nlines"})
        events.nudge_players([1, 2], "inbox")
    assert watcher() == ["event: progress", r'data: {"text": "two\nlines"}']
    assert watcher() == other() == ["event: inbox", "data: {}"]


def test_a_rolled_back_change_sends_nothing(open_stream, django_capture_on_commit_callbacks):
    next_event = open_stream(1)
    with django_capture_on_commit_callbacks(execute=True):
        with transaction.atomic():
            events.nudge_players([1], "undone")
            transaction.set_rollback(True)
        events.nudge_players([1], "done")
    assert next_event()[0] == "event: done"


def test_one_players_limit_leaves_others_at_the_address_alone(server, open_stream, settings):
    settings.LIVE_STREAMS_PER_PLAYER = 2
    held = [open_stream(1), open_stream(1)]
    refused = server.get(tickets.stream_url(1))
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    assert refused.headers["Retry-After"]
    held += [open_stream(classmate) for classmate in range(2, 32)]


def test_a_closed_stream_frees_its_place(server, settings):
    settings.LIVE_STREAMS_PER_PLAYER = 1

    def opens():
        with server.stream("GET", tickets.stream_url(1)) as response:
            return response.status_code == 200

    assert opens()
    wait_until(lambda: not hub.streams, "the stream to be forgotten", 20)
    wait_until(opens, "its place", 20)


def test_a_full_process_tells_pages_to_poll(server, open_stream, settings):
    settings.LIVE_STREAMS_PER_PROCESS = 1
    _held = open_stream(1)
    assert server.get(tickets.stream_url(2)).status_code == 503


def test_a_wrong_or_old_ticket_is_refused(server):
    with time_machine.travel(timezone.now().timestamp() - tickets.VALID_SECONDS - 1):
        old = tickets.stream_url(1)
    for url in (old, "/live", "/live?%FF", tickets.stream_url(1) + "x"):
        assert server.get(url).json()["code"] == "bad_ticket"


def test_a_reader_that_falls_behind_is_ended_and_costs_no_more_memory():
    stream = Stream(1, [])
    for _ in range(10 * MAX_BACKLOG):
        stream.put(b"event")
    held = [stream.outbox.get_nowait() for _ in range(stream.outbox.qsize())]
    assert held == [b"event"] * MAX_BACKLOG + [None]


def test_a_ticket_names_the_player_and_no_other(api, player, client):
    race = uuid.uuid4()
    url = api.post("/api/v1/live", {"topic": race}).json()["url"]
    assert tickets.redeem(url.partition("?")[2]).topics == [f"player-{player.pk}", str(race)]
    assert api.post("/api/v1/live", {"topic": "player-7"}).status_code == 400
    assert client.post("/api/v1/live").status_code == 401
