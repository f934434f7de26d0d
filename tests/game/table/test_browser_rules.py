"""The browser has its own copy of the rules and of the numbered shuffle, which must match ours."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine import dead_ends
from game.engine.history import History
from game.engine.moves import UNDO
from game.engine.rules import legal_moves
from game.numbered import LAST_NUMBER, numbered_deal
from game.numbered.catalogue import SHIPPED
from game.numbered.shuffle import shuffle
from game.solver import _search
from game.solver.encoding import decode_move, encode_move, encode_position
from tests.support.front_end import FRONT_END, browser_rules

pytestmark = pytest.mark.slow

ROOT = FRONT_END.parent

suit_counts = st.sampled_from([1, 2, 4])


@pytest.fixture(scope="module")
def ask_browser():
    with browser_rules() as ask:
        yield ask


def numbered_cards(suits, number):
    return [str(card) for card in shuffle(suits, number, SHIPPED.attempt(suits, number))]


def described(history):
    position = history.position
    return {
        "columns": [[len(down), [str(card) for card in up]] for down, up in position.columns],
        "deals_left": position.deals_left,
        "runs": list(position.runs),
        "score": history.score,
        "legal": sorted(map(str, legal_moves(position, history.relaxed))),
    }


@settings(max_examples=30)
@given(
    suits=suit_counts,
    number=st.integers(1, 20),
    relaxed=st.booleans(),
    share=st.floats(0, 1),
    random=st.randoms(use_true_random=False),
)
def test_the_engine_the_search_and_the_browser_agree(
    ask_browser, suits, number, relaxed, share, random
):
    """Part of a winning line reaches runs and empty columns; chance then takes over."""
    cards, solution, par = numbered_deal(suits, number)
    history, expected = History(cards, relaxed), []
    native = [encode_position(history.position)]
    for step in range(round(share * par) + 50):
        choices = [*legal_moves(history.position, relaxed), *([UNDO] if history.steps else [])]
        if history.position.won:
            break
        move = solution[step] if step < round(share * par) else random.choice(choices)
        history.push(move)
        if move is UNDO:
            native.pop()
        else:
            native.append(_search.play(native[-1], encode_move(move), relaxed))
        expected.append(described(history))
        assert native[-1] == encode_position(history.position)
        native_moves = map(decode_move, _search.legal_moves(native[-1], relaxed))
        assert sorted(map(str, native_moves)) == expected[-1]["legal"]

    line = {"cards": cards, "moves": history.moves, "relaxed": relaxed}
    assert ask_browser(ask="follow", **line) == expected

    # The search for a dead end can take seconds, so only the last position gets one.
    browser_says_stuck = ask_browser(ask="stuck", **line)
    with pytest.MonkeyPatch.context() as patch:
        # The browser searches further than the engine does by default.
        if browser_says_stuck:
            patch.setattr(dead_ends, "MAX_ARRANGEMENTS", 1_000_000)
        assert browser_says_stuck == bool(dead_ends.dead_end(history.position, relaxed))


@given(suits=suit_counts, number=st.integers(1, LAST_NUMBER))
def test_the_browser_deals_the_same_numbered_cards(ask_browser, suits, number):
    assert ask_browser(suits=suits, number=number) == numbered_cards(suits, number)


def test_the_browser_knows_the_replaced_shuffles(ask_browser):
    for suits, numbers in json.loads((ROOT / "game/numbered/replaced.json").read_text()).items():
        for number in map(int, numbers):
            cards = ask_browser(suits=int(suits), number=number)
            assert cards == numbered_cards(int(suits), number)


def test_the_browser_deals_the_published_vectors(ask_browser):
    for vector in json.loads((ROOT / "tests/vectors/numbered.json").read_text()):
        if vector["attempt"] == SHIPPED.attempt(vector["suits"], vector["number"]):
            cards = ask_browser(suits=vector["suits"], number=vector["number"])
            assert cards == vector["cards"].split()
