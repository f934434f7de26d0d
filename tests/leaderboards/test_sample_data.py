import io

import pytest
from django.core.management import call_command
from django.db import connection

from game.play.models import Game
from game.review.models import Summary
from leaderboards.services import samples
from tests.support.games import make_daily


@pytest.mark.slow
def test_sample_games_give_away_no_open_daily(clock, player):
    real = [make_daily(player.today(), suits=suits).deal for suits in (1, 2, 4)]
    call_command("sample_data", days=1, reviews=2, stdout=io.StringIO())
    todays = Game.objects.filter(date=player.today())
    assert todays.exists()
    assert not todays.filter(deal__cards__in=[deal.cards for deal in real]).exists()
    assert Summary.objects.filter(accuracy__isnull=False).count() == 2


def test_sample_games_are_written_a_day_at_a_time(clock, monkeypatch):
    """One long transaction would keep a running site on SQLite from writing."""
    around_the_test, transactions = len(connection.atomic_blocks), []

    def note_transaction(*_day, **_options):
        transactions.append(connection.atomic_blocks[around_the_test])

    monkeypatch.setattr(samples._Sampler, "_play_day", note_transaction)
    monkeypatch.setattr(samples._Sampler, "_play", lambda *_game: None)
    samples.fill(days=3, reviews=0)
    assert len(set(transactions)) == 3 * len(samples.NAMES)
