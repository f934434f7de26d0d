import datetime
import random

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from accounts.services.leaving import delete_player
from game.challenges.ghosts import ghost_of
from game.numbered import numbered_deal
from game.play.export import export_games
from game.play.models import Move, PackedMoves
from game.play.packing import TimedMove, pack, unpack
from game.play.rows import lock_game
from game.play.services import lifecycle
from game.play.services.packing import PACK_AFTER, pack_some
from tests.support.games import play, random_game, win
from tests.support.races import at_once

TEXTS = st.sampled_from(["D", "U", "1-2", "10-9x12"])
TIMES = st.datetimes(timezones=st.just(datetime.UTC))


@given(st.lists(st.builds(TimedMove, TEXTS, TIMES), min_size=1))
def test_every_move_and_microsecond_comes_back(moves):
    assert unpack(pack(moves)) == moves


def test_a_four_suit_win_at_a_persons_pace_packs_into_under_a_kilobyte():
    chance, at, moves = random.Random(0), datetime.datetime(2026, 6, 10, tzinfo=datetime.UTC), []
    for move in numbered_deal(4, 1)[1]:
        at += datetime.timedelta(seconds=chance.uniform(0.5, 8))
        moves.append(TimedMove(str(move), at))
    assert len(pack(moves)) < 1_000


def resigned(player):
    return lifecycle.resign(player, play(random_game(player), ["D", "U", "D"]).pk)


def test_only_games_that_ended_a_while_ago_are_packed(player, time_machine):
    old, still_open = resigned(player), play(random_game(player, suits=1), ["D"])
    time_machine.move_to(timezone.now() + PACK_AFTER * 2)
    fresh = resigned(player)
    assert (pack_some(), pack_some()) == (1, 0)
    assert PackedMoves.objects.get().game == old
    assert {row.game for row in Move.objects.all()} == {still_open, fresh}
    delete_player(player)
    assert not PackedMoves.objects.exists()


def test_a_packed_game_reads_and_answers_as_before(api, player, time_machine):
    game = win(random_game(player))
    url, line = f"/api/v1/games/{game.pk}", game.move_texts()
    end = len(line)
    repeated, clashing = [(0, line), (end - 1, line[-1:])], [(3, ["U"]), (end + 1, ["D"])]
    late = [(end, ["U"]), (end - 1, [line[-1], "U"])]

    def everything():
        sent = [
            api.post(f"{url}/moves", {"after": after, "moves": moves})
            for after, moves in [*repeated, *clashing, *late]
        ]
        assert [answer.status_code for answer in sent] == [200] * 2 + [409] * 4
        answers = [*sent, api.post(f"{url}/resign"), api.get(f"{url}/history")]
        exported = list(export_games(player)["games"])
        return [each.json() for each in answers], exported, ghost_of(game), game.timed_moves()

    time_machine.move_to(timezone.now() + PACK_AFTER * 2)
    before = everything()
    assert (pack_some(), Move.objects.count()) == (1, 0)
    assert everything() == before


def test_packing_that_is_cut_short_loses_nothing(player, time_machine, monkeypatch):
    game = resigned(player)
    time_machine.move_to(timezone.now() + PACK_AFTER * 2)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr("django.db.models.QuerySet.delete", lambda rows: 1 / 0)
        pack_some()
    assert (pack_some(), game.move_texts()) == (1, ["D", "U", "D"])


@pytest.mark.django_db(transaction=True)
def test_packing_passes_over_a_locked_game_and_packs_each_once(player, time_machine):
    locked, _ = resigned(player), resigned(player)
    time_machine.move_to(timezone.now() + PACK_AFTER * 2)
    with transaction.atomic():
        lock_game(player, locked.pk)
        assert sorted(at_once(pack_some, pack_some)) == [0, 1]
    assert (pack_some(), locked.move_texts()) == (1, ["D", "U", "D"])
