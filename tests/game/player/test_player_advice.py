import random
from itertools import pairwise
from types import SimpleNamespace

import pytest

from game.engine.cards import Card
from game.engine.history import History, IllegalLine, positions_along
from game.engine.moves import DEAL, Shift
from game.engine.notation import parse_position
from game.engine.position import opening
from game.engine.rules import legal_moves
from game.engine.view import ColumnView, view
from game.solver.advice import Situation
from game.solver.lines import Reason, follow
from game.solver.player import coachs_choice, finish, plans
from game.solver.weighing import MISTAKE, weigh
from tests.support.tables import KING_TO_TWO, deal_with, shuffled, table, wander

OPENING = view(opening(shuffled(2, 0)))


def advise(seen, suits, relaxed=False):
    moves = next((plan.moves for plan in plans(seen, suits, relaxed)), ())
    return SimpleNamespace(moves=moves, reason=follow(seen, moves, relaxed).reason)


def judge(seen, suits, move):
    return weigh(Situation(seen, suits, False), [move]).cost


def gaps(position):
    return sum(not column.up for column in position.columns)


def suited_links(position):
    pairs = (pair for column in position.columns for pair in pairwise(column.up))
    return sum(under == (over.rank + 1, over.suit) for under, over in pairs)


def is_true(advice, before, relaxed):
    shifts = [move for move in advice.moves if move is not DEAL]
    after = positions_along(before, shifts, relaxed)[-1]
    deals = advice.moves[-1:] == (DEAL,)
    return {
        Reason.COMPLETES_RUN: len(after.runs) > len(before.runs),
        Reason.FREES_COLUMN: gaps(after) > gaps(before),
        Reason.TURNS_CARD: after.face_down < before.face_down,
        Reason.JOINS_SUIT: suited_links(after) > suited_links(before),
        Reason.FILLS_GAP: deals and not relaxed and gaps(before) > 0 == gaps(after),
        Reason.TIDIES: deals and shifts,
        Reason.NOTHING_LEFT: deals and not shifts,
    }[advice.reason]


@pytest.mark.parametrize(("suits", "relaxed"), [(1, False), (2, False), (2, True), (4, False)])
def test_following_the_plans_ends_the_game_and_every_reason_is_true(suits, relaxed):
    history, reasons = History(shuffled(suits, 3), relaxed), set()
    wander(history, 8, random.Random(0))
    while (advice := advise(view(history.position), suits, relaxed)).moves:
        assert is_true(advice, history.position, relaxed)
        reasons.add(advice.reason)
        for move in advice.moves:
            history.push(move)
    assert len(reasons) >= 3


def test_a_plan_stops_at_the_first_new_card():
    for seed in range(20):
        history = History(shuffled(2, seed))
        for move in advise(view(history.position), 2).moves:
            history.push(move)
        assert [step.reveals for step in history.steps].index(True) == len(history.steps) - 1


def test_a_long_win_is_given_in_parts_which_lead_to_it():
    position = parse_position(
        ":8D7DKDQCJCTC9C8C7C6C5C4C3C2CACKH/:QHJHTH9H8H7H6H5H4H3H2H8C/:4S2D/"
        ":7S6S5D4C3CKCQCJCTC9C8SAH/:4D3D2CACJD/:7C6C9S/:KCQD5S/:KSQSJSTS6D/:TD9DAS/:3S2SAD5C//HDS"
    )
    whole, parts = finish(position, False).moves, []
    while part := coachs_choice(view(position), 4):
        parts.append(len(part))
        position = positions_along(position, part)[-1]
    assert position.won
    assert max(parts) < 20 < len(whole)


def test_the_coach_passes_over_a_plan_of_45_moves():
    position = parse_position(
        ":4C3C2CACKHQHJDTD9D/:8C/7S2C:5C4H3C2HAH8C7C6S5D4D3D2DAD3S2SAC/:JDTD9D8D7D/"
        "6C3HJS4C:KDQDJCTC9H8H7H6D5S4SKCQCJCTC9S8STS9C/:KSQDASKSQSJSTH9C8D7C6H5D6D5H/"
        ":KHQSJHTS9S8S/:KCQC/:4H3D2DAD7S6C5C7H6H5H4D3H2HAH/:KDQHJHTH9H8H7D6S5S4S3S2SAS//"
    )
    assert 0 < len(coachs_choice(view(position), 4)) <= 40


def test_it_finishes_a_game():
    position = table(KING_TO_TWO, "AS", runs="S" * 7)
    assert advise(view(position), 1).moves == (Shift(1, 0),)


def test_a_won_game_has_no_moves_left():
    assert advise(view(table(runs="S" * 8)), 1).moves == ()


def test_it_is_stuck_with_too_few_cards_to_deal_unless_the_rule_is_relaxed():
    position = table("KS QS JS", stock="TS 9S 8S 7S 6S 5S 4S 3S 2S AS", runs="S" * 7)
    assert advise(view(position), 1).moves == ()
    assert advise(view(position), 1, relaxed=True).moves[-1] is DEAL


def test_with_no_move_it_says_to_deal():
    fronts = "2S 2H 4S 4H 6S 6H 8S 8H TS TH"
    position = opening(deal_with(2, dict(enumerate(fronts.split(), 44))))
    assert vars(advise(view(position), 2)) == {"moves": (DEAL,), "reason": Reason.NOTHING_LEFT}


def test_the_best_move_loses_nothing_and_dealing_past_five_joins_is_a_mistake():
    fronts = "2S 3S 5H 6H 7S 8S 9H TH JS QS"
    position = opening(deal_with(2, dict(enumerate(fronts.split(), 44))))
    losses = {move: judge(view(position), 2, move) for move in legal_moves(position)}
    assert min(losses.values()) == 0
    assert max(losses, key=losses.get) is DEAL
    assert MISTAKE < losses[DEAL] <= 1


def test_a_detour_in_a_won_ending_is_no_mistake():
    position = table(KING_TO_TWO, "AS", runs="S" * 7)
    assert judge(view(position), 1, Shift(0, 2, 3)) == 0


@pytest.mark.parametrize("moves", [[Shift(0, 0)], [Shift(0, 1, 257)], [DEAL, DEAL]])
def test_an_illegal_line_is_not_weighed(moves):
    with pytest.raises(IllegalLine):
        weigh(Situation(OPENING, 2, False), moves)


def with_first_column(down, *up):
    return OPENING._replace(columns=(ColumnView(down, up), *OPENING.columns[1:]))


@pytest.mark.parametrize(
    ("malformed", "suits", "complaint"),
    [
        (OPENING, 3, "1, 2 or 4 suits"),
        (OPENING, 1, "more often"),
        (OPENING._replace(columns=OPENING.columns[1:]), 2, "ten columns"),
        (OPENING._replace(deals_left=6), 2, "0 to 5 deals"),
        (OPENING._replace(deals_left=4), 2, "come to 104"),
        (OPENING._replace(runs=("D",)), 2, "the pack lacks"),
        (OPENING._replace(runs=("SH",)), 2, "the pack lacks"),
        (OPENING._replace(runs=("S",) * 9), 2, "more often"),
        (with_first_column(-1, Card(1, "S")), 2, "face down"),
        (with_first_column(5), 2, "must be face up"),
        (with_first_column(5, Card(0, "S")), 2, "not a card"),
        (with_first_column(0, *[Card(1, "S")] * 500), 2, "more often"),
        (view(table(f"{KING_TO_TWO} AS", runs="S" * 7)), 1, "king to ace"),
    ],
)
def test_a_malformed_view_is_refused(malformed, suits, complaint):
    with pytest.raises(ValueError, match=complaint):
        advise(malformed, suits)
