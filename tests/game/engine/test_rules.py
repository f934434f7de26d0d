import pytest

from game.engine.moves import DEAL, Shift
from game.engine.notation import parse_move
from game.engine.position import opening
from game.engine.rules import IllegalMove, Step, play, take_back
from tests.support.tables import KING_TO_TWO, shuffled, table, up

ROW_OF_ACES = "AS " * 10


def test_the_opening_follows_the_dealing_order():
    deal = shuffled(4, 1)
    position = opening(deal)
    assert [len(column.down) for column in position.columns] == [5] * 4 + [4] * 6
    assert [column.up for column in position.columns] == [
        (deal[place],) for place in [50, 51, 52, 53, 44, 45, 46, 47, 48, 49]
    ]
    dealt, _ = play(position, DEAL)
    assert tuple(column.up[-1] for column in dealt.columns) == deal[54:64]


def test_a_tail_of_a_run_moves_onto_any_suit():
    after, step = play(table("9S 8S 7S", "9H"), Shift(0, 1, 2))
    assert (up(after, 0), up(after, 1), step.reveals) == ("9S", "9H 8S 7S", False)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("1-2", "The 7 of hearts can't go on the 5 of spades: it needs an 8, and only a 4 fits"),
        ("1-2x2", "The 8 of spades and the 7 of hearts can't move together: their suits differ"),
        ("3-2x2", "their ranks don't descend"),
        ("3-2", "The king of spades can't go on the 5 of spades: a king goes only to an empty"),
        ("2-4", "nothing goes on an ace"),
        ("3-4", "a king goes only to an empty column"),
        ("5-1", "Column 5 is empty"),
        ("2-5x2", "Column 2 has only 1 card face up, not 2"),
        ("2-2", "already in column 2"),
        ("D", "Columns 5, 6, 7, 8, 9 and 10 must be filled before a deal"),
    ],
)
def test_a_refusal_says_which_card_and_why(move, words):
    position = table("8S 7H", "6S 6S 6S 6S / 5S", "2S KS", "AS", stock=ROW_OF_ACES)
    with pytest.raises(IllegalMove, match=words):
        play(position, parse_move(move))


def test_only_the_relaxed_rule_deals_onto_an_empty_column():
    position = table("", "5S 5S", stock=ROW_OF_ACES, filler="5S")
    with pytest.raises(IllegalMove, match="Column 1 must be filled"):
        play(position, DEAL)
    assert up(play(position, DEAL, relaxed=True)[0], 0) == "AS"


def test_an_empty_stock_deals_nothing():
    with pytest.raises(IllegalMove, match="stock is empty"):
        play(table(filler="5S"), DEAL, relaxed=True)


def test_a_deal_completes_a_run():
    after, step = play(table(KING_TO_TWO, stock=ROW_OF_ACES, filler="5H"), DEAL)
    assert (after.runs, up(after, 0), step.completed) == (("S",), "", (0,))


def test_a_deal_completes_two_runs_at_once_and_is_taken_back():
    hearts = KING_TO_TWO.replace("S", "H")
    before = table(f"3H / {KING_TO_TWO}", f"9S {hearts}", stock="AS AH" + " 4S" * 8, filler="5H")
    after, step = play(before, DEAL)
    assert (after.runs, up(after, 0), up(after, 1)) == (("S", "H"), "3H", "9S")
    assert step == Step(DEAL, turned=(0,), completed=(0, 1))
    assert take_back(after, step) == before


def test_a_face_down_king_is_no_part_of_a_run_until_it_turns():
    position, _ = play(table(f"KS / {KING_TO_TWO[3:]}", "AS"), Shift(1, 0))
    assert position.runs == ()
    with pytest.raises(IllegalMove, match="only 12 cards face up"):
        play(position, Shift(0, 1, 13))
    position, _ = play(position, Shift(0, 1, 12))
    assert (up(position, 0), position.runs) == ("KS", ())
    assert play(position, Shift(1, 0, 12))[0].runs == ("S",)


def test_taking_a_run_off_turns_the_card_that_it_uncovers():
    before = table(f"4H 7H / {KING_TO_TWO}", "9H / AS")
    after, step = play(before, Shift(1, 0))
    assert (up(after, 0), up(after, 1), step.turned) == ("7H", "9H", (0, 1))
    assert take_back(after, step) == before


def test_king_to_ace_in_mixed_suits_stays_on_the_table():
    assert play(table(KING_TO_TWO, "AH"), Shift(1, 0))[0].runs == ()
