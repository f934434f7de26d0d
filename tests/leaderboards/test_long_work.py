"""Merges, recounts, deletions and exports of a large account, with every step made tiny."""

import json

import pytest

from accounts.models import Player
from accounts.services import leaving, players
from accounts.services.merging import merge_guest
from game.play.models import Game
from leaderboards.models import DailyStreak, Entry, Record
from leaderboards.services import entries, rebuilding, records
from leaderboards.tasks import rebuild_stale
from spider_site.lib import downloads
from tests.support.games import client_of, random_game
from tests.support.records import Clock, everything_derived, new_player

pytestmark = pytest.mark.slow


class Killed(BaseException):
    pass


def die_after(monkeypatch, module, name, calls):
    real, left = getattr(module, name), iter(range(calls))

    def mortal(*args, **kwargs):
        if next(left, None) is None:
            monkeypatch.setattr(module, name, real)
            raise Killed
        return real(*args, **kwargs)

    monkeypatch.setattr(module, name, mortal)


def with_three_wins(clock, name, **fields):
    player = new_player(name, **fields)
    for suits in (1, 2, 1):
        clock.win(random_game(player, suits))
    return player


@pytest.fixture
def clock(time_machine):
    time_machine.move_to("2026-06-10 12:00 +0000", tick=False)
    return Clock(time_machine)


@pytest.fixture
def ada(transactional_db, clock, monkeypatch):
    monkeypatch.setattr(records, "RESULTS_AT_ONCE", 0)
    monkeypatch.setattr(records, "ENTRIES_A_STEP", 2)
    monkeypatch.setattr(rebuilding, "MOVES_A_STEP", 1)
    monkeypatch.setattr(leaving, "MOVES_A_STEP", 1)
    return with_three_wins(clock, "ada")


def is_as_if_rebuilt(player):
    before = everything_derived()
    rebuilding.rebuild(player.pk)
    return everything_derived() == before and not DailyStreak.objects.filter(stale=True)


def test_going_private_takes_effect_within_the_request(ada):
    assert Entry.objects.filter(public=True).count() > records.ENTRIES_A_STEP
    players.set_private(ada, True)
    assert not Entry.objects.filter(public=True)
    assert is_as_if_rebuilt(ada)


def test_a_merge_that_is_killed_is_finished_by_the_sweep(ada, clock, monkeypatch):
    guest = with_three_wins(clock, "guest-1", is_guest=True)
    die_after(monkeypatch, entries, "apply", calls=1)  # the first withdraws the guest
    with pytest.raises(Killed):
        merge_guest(guest, ada)
    assert (ada.games.count(), sum(Record.objects.values_list("won", flat=True))) == (6, 3)
    rebuild_stale()
    assert sum(Record.objects.values_list("won", flat=True)) == 6
    assert is_as_if_rebuilt(ada)


def test_a_win_in_the_middle_of_a_recount_is_not_lost(ada, clock, monkeypatch):
    count = records._count_afresh

    def count_and_then_win(player_id):
        monkeypatch.setattr(records, "_count_afresh", count)
        counted = count(player_id)
        clock.win(random_game(ada, 1))
        return counted

    monkeypatch.setattr(records, "_count_afresh", count_and_then_win)
    records.recount(ada.pk)
    assert Record.objects.get(suits=1).won == 3
    assert is_as_if_rebuilt(ada)


def test_a_deletion_that_is_killed_is_finished_by_the_sweep(ada, monkeypatch):
    die_after(monkeypatch, leaving, "step", calls=1)
    with pytest.raises(Killed):
        leaving.delete_player(ada)
    assert (Game.objects.count(), Player.objects.get().is_active) == (2, False)
    assert not Entry.objects.filter(public=True)
    leaving.expire_idle_guests(10)
    assert not Player.objects.exists()
    assert not any(everything_derived().values())


@pytest.mark.parametrize("path", ["/api/v1/me/export", "/records/export.csv"])
def test_a_long_export_streams_and_holds_the_same(ada, monkeypatch, path):
    client = client_of(ada)
    client.get("/api/v1/me")  # notes the day's visit
    whole = client.get(path).content
    monkeypatch.setattr(downloads, "SENT_WHOLE_UP_TO", 10)
    monkeypatch.setattr(downloads, "ROWS_AT_A_TIME", 2)
    assert b"".join(client.get(path).streaming_content) == whole
    assert len(json.loads(whole)["games"] if "api" in path else whole.splitlines()[1:]) == 3
