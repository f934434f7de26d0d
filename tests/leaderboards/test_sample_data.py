import io

import pytest
from django.core.management import call_command

from game.play.models import Game
from game.review.models import Summary
from tests.support.games import make_daily

pytestmark = pytest.mark.slow


def test_sample_games_give_away_no_open_daily(clock, player):
    real = [make_daily(player.today(), suits=suits).deal for suits in (1, 2, 4)]
    call_command("sample_data", days=1, reviews=2, stdout=io.StringIO())
    todays = Game.objects.filter(date=player.today())
    assert todays.exists()
    assert not todays.filter(deal__cards__in=[deal.cards for deal in real]).exists()
    assert Summary.objects.filter(accuracy__isnull=False).count() == 2
