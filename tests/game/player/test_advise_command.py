import json

import pytest
from django.core.management import CommandError

from game.engine.history import positions_along, replay
from game.engine.moves import DEAL
from game.engine.notation import format_game_line, parse_solution
from game.engine.position import opening
from game.engine.view import view
from game.numbered import numbered_deal
from game.solver.lines import Reason
from game.solver.player import plans
from tests.game.player.test_play_command import run
from tests.support.games import play, random_game
from tests.support.tables import shuffled, table


def as_fields(position, suits):
    columns = [{"down": down, "up": list(map(str, up))} for down, up in view(position).columns]
    counts = {"suits": suits, "deals_left": position.deals_left}
    return {**counts, "run_suits": list(position.runs), "columns": columns}


OPENING = as_fields(opening(shuffled(2, 0)), 2)


@pytest.fixture
def advise(tmp_path):
    return lambda lines, *flags: run("advise", tmp_path / "positions", lines, *flags)


def test_a_game_from_the_api_gets_the_same_advice_as_its_game_line(api, player, advise):
    game = random_game(player)
    moves = game.deal.par_line[:30]
    answer = api.get(f"/api/v1/games/{play(game, moves).pk}").json()
    lines = [format_game_line(game.deal.order, moves), json.dumps(OPENING), json.dumps(answer)]
    from_line, other, from_view = advise(lines, "--jobs", "2")
    assert from_line == from_view != other


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_plans_are_legal_distinct_and_best_first(advise, suits):
    cards, line, par = numbered_deal(suits, 3)
    starts = [line[:played] for played in range(0, par, 20)]
    answers = advise([format_game_line(cards, moves) for moves in starts])
    for moves, advice in zip(starts, answers, strict=True):
        chances = [plan["chance"] for plan in advice["plans"]]
        assert 1 >= advice["chance"] == chances[0] >= chances[-1] >= 0
        assert chances == sorted(chances, reverse=True)
        assert len({plan["moves"] for plan in advice["plans"]}) == len(chances)
        for plan in advice["plans"]:
            positions_along(replay(cards, moves).position, parse_solution(plan["moves"]))
            assert plan["reason"] in list(Reason)
    assert max(len(advice["plans"]) for advice in answers) > 1


def test_a_settled_game_has_a_chance_of_1_or_0(advise):
    cards, line, _ = numbered_deal(1, 3)
    stuck = table("KS QS JS", stock="TS 9S 8S 7S 6S 5S 4S 3S 2S AS", runs="S" * 7)
    lines = [format_game_line(cards, line), json.dumps(as_fields(stuck, 1))]
    assert advise(lines) == [{"chance": 1, "plans": []}, {"chance": 0, "plans": []}]
    assert advise(lines, "--relaxed")[1]["plans"][0]["moves"].endswith("D")
    [nearly_won] = advise([format_game_line(cards, line[:-1])])
    assert nearly_won["chance"] == 1


@pytest.mark.parametrize(
    ("suits", "lowest", "highest"), [(1, 0.96, 1), (2, 0.7, 0.9), (4, 0.45, 0.65)]
)
def test_openings_are_rated_near_the_experts_share_of_wins(suits, lowest, highest):
    starts = [opening(shuffled(suits, seed)) for seed in range(10)]
    assert lowest < sum(plans(view(start), suits)[0].chance for start in starts) / 10 < highest


def test_dealing_the_whole_stock_at_once_throws_the_game_away():
    ruined = replay(shuffled(4, 0), [DEAL] * 5).position
    assert all(plan.chance < 0.1 for plan in plans(view(ruined), 4))


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('{"suits": 2', "not valid JSON"),
        pytest.param('{"a":' * 30_000, "not valid JSON", id="deeply nested"),
        ({"suits": 3}, "1, 2 or 4 suits"),
        ({"suits": True}, '"suits" must be a whole number'),
        ({"deals_left": 10**30}, '"deals_left" must be a whole number'),
        ({"deals_left": 4}, "come to 104"),
        ({"relaxed": "no"}, "true or false"),
        ({"run_suits": [["S"]]}, "list of strings"),
        ({"columns": None}, "list of objects"),
        ({"columns": [{"up": []}]}, '"down" must be'),
        ({"columns": [{"down": 0, "up": ["1X"]}]}, "not a card"),
    ],
)
def test_a_malformed_view_exits_2_with_its_line_number(advise, line, complaint):
    text = line if isinstance(line, str) else json.dumps(OPENING | line)
    with pytest.raises(CommandError, match=f"Line 2: .*{complaint}") as refusal:
        advise([json.dumps(OPENING), text])
    assert refusal.value.returncode == 2
