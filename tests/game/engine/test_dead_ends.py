import pytest

from game.engine.dead_ends import DeadEnd, dead_end
from game.engine.moves import DEAL
from game.engine.rules import IllegalMove, play
from tests.support.tables import KING_TO_TWO, table


def test_stock_left_and_fewer_than_ten_cards_is_the_end_under_the_standard_rule():
    position = table("5S 4S", "9S", stock="AS " * 10)
    assert dead_end(position) is DeadEnd.TOO_FEW_CARDS
    assert dead_end(position, relaxed=True) is None
    with pytest.raises(IllegalMove, match="only 3 cards for its ten columns"):
        play(position, DEAL)


def test_ten_cards_can_still_be_spread_out():
    assert dead_end(table(KING_TO_TWO[6:], stock="AS " * 10)) is None


def test_moves_that_only_go_to_and_fro_lead_nowhere():
    assert dead_end(table("2S / 9S 8S", "2S / 9H", filler="2S / KS")) is DeadEnd.NO_USEFUL_MOVE


def test_a_turning_two_moves_away_is_no_dead_end():
    assert dead_end(table("2S / 9S 8H", "2S / 9H", "2S / TS", filler="2S / KS")) is None


def test_a_won_game_is_no_dead_end():
    assert dead_end(table(runs="S" * 8)) is None
