import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.notation import NotationError, format_cards, format_moves, parse_moves
from game.engine.reading import games_in
from tests.support.tables import shuffled

DEALT, PLAYED = shuffled(4, 7), parse_moves("3-7 10-1x4 D U 2-5 D 6-1x12 9-8")
CARDS, MOVES = format_cards(DEALT), format_moves(PLAYED)
LINE = f"{CARDS} | {MOVES}"
ROWS = textwrap.fill(CARDS, 30)


def read(text):
    return [(game.deal, game.moves) for game in games_in(text.splitlines())]


@pytest.mark.parametrize(
    "saved",
    [
        f"{CARDS} |\n{MOVES}",
        f"{CARDS}\n\n{MOVES}",
        f"{CARDS} {MOVES}",
        f"{ROWS}\n| {textwrap.fill(MOVES, 12, break_on_hyphens=False)}",
        f"Deal\n{ROWS}\nMoves:\n{MOVES}",
        f"As good as it gets, 3-7 May\n\n{LINE}  # with one undo",
        f"今日の一局\n{LINE}",
        f"cards,moves\n{CARDS},{MOVES}",
        f"{LINE}\n\nSent from my phone",
        f"\ufeff{LINE}",
    ],
    ids=range(10),
)
def test_a_game_as_people_save_it_reads_like_a_clean_line(saved):
    assert read(saved) == [(DEALT, PLAYED)]
    assert read(f"{saved}\n\ufeff{saved}") == [(DEALT, PLAYED)] * 2


def test_files_joined_with_no_line_break_stay_apart():
    assert read(f"\ufeff{LINE}\ufeff{CARDS}") == [(DEALT, PLAYED), (DEALT, ())]


@given(st.lists(st.sampled_from([" ", "\n", "\n\n", " # a remark\n"]), min_size=1, max_size=30))
def test_line_breaks_may_fall_between_any_words(gaps):
    def wrapped(game):
        return "".join(word + gaps[at % len(gaps)] for at, word in enumerate(game.split()))

    text = "\n".join(map(wrapped, [LINE, CARDS, LINE]))
    assert read(text) == [(DEALT, PLAYED), (DEALT, ()), (DEALT, PLAYED)]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (f"{CARDS} |\n3-7 4>5", "Line 2: '4>5' is not a move"),
        (f"{LINE}\n07-Mar,05-Feb", "Line 2: '07-Mar' is not a move"),
        (f"{LINE}\nundo", "Line 2: 'undo' is not a card or a move"),
        (f"{LINE}\nand then\n3-7", "Line 2: 'and' is not a card or a move"),
        (f"{CARDS[3:]}\n{LINE}", "Line 1: .* this one has 103"),
        (f"{ROWS} AS | {MOVES}", "Line 11: .* this one has 105"),
        (f"{ROWS[3:]}\n| {MOVES}", "Line 12: .* this one has 103"),
        ("Dear diary", "Line 1: 'Dear' is not a card or a move"),
        (LINE + "\nD U" * 5_000, "at most 10,000 moves"),
    ],
    ids=range(9),
)
def test_half_a_game_is_never_given(saved, cause):
    with pytest.raises(NotationError, match=cause):
        next(games_in(saved.splitlines()))
