"""Holds `prepared_sql.py`, which leans on Django's private API, to the ORM's answers."""

import pytest
from django.db import DataError, transaction

from game.play import rows
from game.play.models import Game
from spider_site.lib.prepared_sql import Statement
from tests.support.games import play, random_game

pytestmark = pytest.mark.slow


def values(instance):
    return [repr(getattr(instance, field.attname)) for field in instance._meta.concrete_fields]


def test_rows_are_read_and_written_as_the_orm_would(player):
    moved = play(random_game(player), ["D", "U", "D"])
    stored = Game.objects.get(pk=moved.pk)
    assert rows.lock_game(player, moved.pk).position == stored.position == moved.position
    assert values(rows.read_game(player, moved.pk)[0]) == values(stored)
    assert [values(move) for move in rows.stored_moves(stored, 1, 3)] == [
        values(move) for move in stored.moves.order_by("number")
    ]


def test_a_failure_is_raised_as_djangos_own(db):
    with pytest.raises(DataError), transaction.atomic():
        Statement("SELECT 1 / %s")(0)
