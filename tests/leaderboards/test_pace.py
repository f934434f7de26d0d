import pytest

from game.engine.finishing import closing_joins
from game.engine.history import replay
from leaderboards.models import Result
from tests.support.games import random_game


@pytest.mark.parametrize(("spare_seconds", "too_fast"), [(0.1, False), (-0.1, True)])
def test_the_moves_that_finish_plays_need_no_time(clock, player, spare_seconds, too_fast):
    game = random_game(player)
    line = game.deal.par_line
    joins = closing_joins(replay(game.deal.order, line))
    assert joins > 0
    clock.win(game, seconds=(len(line) - joins) / 4 + spare_seconds)
    assert Result.objects.get(game=game).too_fast is too_fast
