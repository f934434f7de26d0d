"""The C++ rules give the same answers as the engine."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.moves import DEAL, Shift
from game.engine.rules import legal_moves, play
from game.solver import _search
from game.solver.encoding import decode_move, encode_move, encode_position
from tests.game.solver.positions import along_par_line, endgame, start_of

KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def assert_agree(position, relaxed):
    native, moves = encode_position(position), list(legal_moves(position, relaxed))
    assert [decode_move(move) for move in _search.legal_moves(native, relaxed)] == moves
    for move in moves:
        expected = encode_position(play(position, move, relaxed)[0])
        assert _search.play(native, encode_move(move), relaxed) == expected
    return moves


@given(st.sampled_from([1, 2, 4]), st.integers(1, 100), st.booleans(), st.randoms())
def test_on_random_walks_from_any_point_of_a_won_game(suits, number, relaxed, random):
    position = random.choice(along_par_line(suits, number))
    for _ in range(20):
        if moves := assert_agree(position, relaxed):
            position = play(position, random.choice(moves), relaxed)[0]


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_along_a_whole_won_game(suits):
    for position in along_par_line(suits, 1):
        assert_agree(position, relaxed=False)


def test_when_a_deal_completes_two_runs():
    position = endgame(
        f"KH / {KING_TO_TWO}",
        KING_TO_TWO,
        "QH JH TH 9H",
        stock="AS AS AH 2H 3H 4H 5H 6H 7H 8H",
    )
    assert len(play(position, DEAL, relaxed=True)[0].runs) == len(position.runs) + 2
    assert DEAL in assert_agree(position, relaxed=True)
    assert DEAL not in assert_agree(position, relaxed=False)


def test_when_queen_to_ace_lies_on_a_face_down_king():
    position = endgame("KS / QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "AS")
    assert Shift(1, 0) in assert_agree(position, relaxed=False)
    assert Shift(0, 1, 12) in assert_agree(play(position, Shift(1, 0))[0], relaxed=False)


@pytest.mark.parametrize("move", [(0, 0, 1), (0, 1, 9), (10, 200, 1), (3, 4, 0)])
def test_an_illegal_move_is_refused(move):
    with pytest.raises(ValueError, match="not legal"):
        _search.play(encode_position(start_of(4)), move, False)
