from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.moves import DEAL, UNDO, Shift
from game.engine.notation import (
    NotationError,
    format_cards,
    format_game_line,
    parse_deal,
    parse_game_line,
    parse_moves,
)
from tests.support.tables import shuffled

DEALT = shuffled(4, 7)
MOVES = (Shift(2, 6), Shift(9, 0, 4), DEAL, UNDO)
LINE = format_game_line(DEALT, MOVES)


def test_a_line_is_written_in_the_contract_s_notation():
    assert LINE.endswith(" | 3-7 10-1x4 D U")


@pytest.mark.parametrize(
    "typed",
    [
        LINE,
        LINE.lower(),
        LINE.replace("T", "10"),
        LINE.replace(" ", ","),
        LINE.replace(" ", "; "),
        LINE.replace(" ", "\t"),
        LINE.replace(" ", "\N{NO-BREAK SPACE}"),
        LINE.replace(" | ", "|"),
        LINE.replace("S", "♠").replace("H", "♥\N{VARIATION SELECTOR-16}").replace("C", "♣"),
        LINE.replace("-", "\N{EN DASH}").replace("x", "\N{MULTIPLICATION SIGN}"),
        LINE.replace("3-7", "3-7x1"),
        '"' + LINE.replace(" ", '","') + '",,,',
    ],
)
def test_a_line_as_people_type_it_reads_like_a_clean_one(typed):
    assert parse_game_line(typed) == (DEALT, MOVES)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (format_cards(DEALT[1:]), "this one has 103"),
        ("1S " + format_cards(DEALT), "'1S' is not a card"),
        (format_cards(shuffled(1, 1)).replace("KS", "QS", 1), "too many QS and too few KS"),
    ],
)
def test_a_bad_deal_names_its_fault(text, cause):
    with pytest.raises(NotationError, match=cause):
        parse_deal(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0-3", "columns are 1 to 10"),
        ("3-11", "columns are 1 to 10"),
        ("3-7x0", "1 to 13 cards"),
        ("07-Mar", "'07-Mar' is not a move"),
        ("1-" + "9" * 5000, "is not a move"),
        ("D " * 10_001, "at most 10,000 moves"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_move_names_its_fault(text, cause):
    with pytest.raises(NotationError, match=cause):
        parse_moves(text)


@pytest.mark.slow
@settings(max_examples=400)
@given(st.integers(0, len(LINE)), st.integers(0, 8), st.text(max_size=8))
def test_a_damaged_line_is_refused_or_reads_as_one_that_can_be_written(at, cut, insertion):
    with suppress(NotationError):
        line = parse_game_line(LINE[:at] + insertion + LINE[at + cut :])
        assert parse_game_line(format_game_line(*line)) == line


@pytest.mark.parametrize(("suits", "others"), [(1, "HHDC"), (2, "SDDC"), (2, "CHDC"), (2, "CDDC")])
def test_the_suits_of_another_pack_are_read_as_the_sites_own(suits, others):
    deal = shuffled(suits, 1)
    text = format_cards(deal).translate(str.maketrans("SHDCT", f"{others}0"))
    assert parse_deal(text) == deal
