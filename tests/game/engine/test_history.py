import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.history import History, IllegalLine, replay
from game.engine.moves import DEAL, UNDO, Shift
from game.engine.notation import format_position, parse_position
from game.engine.position import opening
from game.engine.rules import IllegalMove, legal_moves, play
from game.engine.view import hidden_places, seen_cards
from game.numbered import numbered_deal
from tests.support.tables import wander

EVERY_MOVE = [DEAL] + [Shift(s, t, n) for s in range(10) for t in range(10) for n in range(1, 14)]


@st.composite
def games(draw):
    """Part of a winning line, so that runs are completed, and then random moves."""
    cards, line, par = numbered_deal(draw(st.sampled_from([1, 2, 4])), draw(st.integers(1, 20)))
    history = replay(cards, line[: draw(st.integers(0, par - 21))], draw(st.booleans()))
    wander(history, draw(st.integers(0, 10)), random.Random(draw(st.integers(0, 999))))
    return history


@given(games())
def test_undo_restores_every_position_exactly(history):
    line = history.line
    while history.steps:
        history.push(UNDO)
    assert history.position == opening(history.deal)
    assert history.score == 500 - 2 * len(line)


@given(games())
def test_the_legal_moves_are_those_that_play_accepts(history):
    accepted = set()
    for move in EVERY_MOVE:
        with suppress(IllegalMove):
            play(history.position, move, history.relaxed)
            accepted.add(move)
    assert set(legal_moves(history.position, history.relaxed)) == accepted


@given(games())
def test_a_stored_position_reads_back(history):
    assert parse_position(format_position(history.position)) == history.position


@given(games())
def test_the_hidden_places_hold_the_face_down_cards_and_the_stock(history):
    position = history.position
    seen = seen_cards(history.deal, hidden_places(position))
    hidden = [card for card, shown in zip(history.deal, seen, strict=True) if shown is None]
    face_down = [card for column in position.columns for card in column.down]
    assert sorted(hidden) == sorted([*face_down, *position.stock])


def test_legal_moves_are_those_that_push_takes():
    history = History(numbered_deal(2, 17).cards)
    shifts = [Shift(a, b, 1) for a in range(10) for b in range(10) if a != b]
    for move in [*shifts, DEAL]:
        tried = History(history.deal)
        with suppress(IllegalMove):
            tried.push(move)
        assert bool(tried.moves) == (move in history.legal_moves)


def test_completing_and_undoing_a_run_again_and_again_gains_nothing():
    cards, line, _ = numbered_deal(1, 1)
    history = History(cards)
    for move in line:
        history.push(move)
        if history.position.runs:
            break
    position, score = history.position, history.score
    for _ in range(20):
        history.push(UNDO)
        assert history.position.runs == ()
        history.push(move)
    assert (history.position, history.score) == (position, score - 40)


def test_a_win_scores_1300_less_its_moves_and_ends_the_game():
    cards, line, par = numbered_deal(2, 1)
    history = replay(cards, line)
    assert (history.position.won, history.score, history.pure) == (True, 1300 - par, True)
    with pytest.raises(IllegalMove, match="already won"):
        history.push(UNDO)


def test_only_undoing_a_new_card_spoils_a_pure_game():
    cards, line, _ = numbered_deal(2, 1)
    history = History(cards)
    for move in line:
        history.push(move)
        if not history.steps[-1].reveals:
            break
    history.push(UNDO)
    assert history.pure
    assert not replay(cards, [DEAL, UNDO]).pure


def test_an_undo_with_nothing_to_undo_is_refused_and_free():
    history = History(numbered_deal(1, 1).cards)
    with pytest.raises(IllegalMove, match="no move to undo"):
        history.push(UNDO)
    assert history.score == 500


def test_a_replay_names_the_place_of_its_illegal_move():
    with pytest.raises(IllegalLine) as refusal:
        replay(numbered_deal(4, 1).cards, [DEAL, UNDO, UNDO])
    assert refusal.value.at == 3
