import bz2
import hashlib
import json
import random
from collections import Counter

import pytest
from django.core.management import call_command

from game.engine.goals import Goal
from game.engine.history import positions_along
from game.engine.moves import DEAL
from game.engine.notation import parse_solution
from game.engine.rules import joins, legal_moves, play
from game.engine.view import view
from game.files import MalformedInput
from game.puzzles import catalogue
from game.puzzles.ideas import Idea
from game.puzzles.lessons import LESSONS
from game.puzzles.mining import puzzles_in_game
from game.solver.advice import advice_on, parse_situation, situation_fields
from tests.game.puzzles import plain_search
from tests.support.front_end import browser_rules

pytestmark = pytest.mark.slow

RELEASED = 3000


@pytest.fixture(scope="module")
def puzzles():
    return [catalogue.puzzle(number) for number in range(1, RELEASED + 1)]


def test_the_check_replays_every_answer(capsys):
    call_command("puzzles", "check")
    assert json.loads(capsys.readouterr().out) == {"puzzles": RELEASED, "solved": RELEASED}


def test_the_check_names_an_answer_that_falls_short(capsys, monkeypatch, puzzles):
    broken = puzzles[0]._replace(solution=puzzles[0].solution[:-1])
    monkeypatch.setattr(catalogue, "puzzle", lambda number: puzzles[1] if number > 1 else broken)
    with pytest.raises(SystemExit):
        call_command("puzzles", "check")
    assert capsys.readouterr().err == "Puzzle 1: Its answer does not reach the goal.\n"


def test_a_number_keeps_its_puzzle_for_ever():
    lines = bz2.decompress(catalogue.FILE.read_bytes()).splitlines()[:RELEASED]
    assert hashlib.sha256(b"".join(lines)).hexdigest()[:16] == "80572b02086ae727"


def test_they_differ_and_cover_every_goal_idea_suit_count_and_length(puzzles):
    assert len({(each.situation, each.goal) for each in puzzles}) == RELEASED
    for kind, all_of in (
        (lambda each: each.goal, set(Goal) - {Goal.DEAL}),
        (lambda each: each.idea, set(Idea)),
        (lambda each: each.situation.suits, {1, 2, 4}),
    ):
        counts = Counter(map(kind, puzzles))
        assert set(counts) == all_of
        assert min(counts.values()) >= 100
    assert {each.moves for each in puzzles} >= set(range(2, 16))


def test_a_plain_search_finds_no_shorter_line(puzzles):
    # A win's many empty columns put it out of a plain search's reach, but for its last moves.
    others = [each for each in puzzles if each.goal is not Goal.WIN]
    for puzzle in random.Random(1).sample(others, 60):
        assert plain_search.fewest_moves(puzzle.fields()) == puzzle.moves


def test_the_end_of_a_win_has_no_shorter_line(puzzles):
    for puzzle in [each for each in puzzles if each.goal is Goal.WIN][:20]:
        near = positions_along(puzzle.task.start, puzzle.solution[:-3])[-1]
        there = situation_fields(puzzle.situation._replace(view=view(near)))
        assert plain_search.fewest_moves(puzzle.fields() | there | {"moves": 3}) == 3


def greedy_line(task, chance):
    """Reaches the goal if one move does. Otherwise joins suit, or turns a card, or just moves."""
    position, line = task.start, []
    for _ in range(task.moves):
        played = {move: play(position, move) for move in legal_moves(position) if move is not DEAL}
        reaching = [move for move in played if task.is_met(position, played[move][0])]
        turning = [move for move in played if played[move][1].reveals]
        if not played:
            break
        line.append(chance.choice(reaching or list(joins(position)) or turning or list(played)))
        position, step = played[line[-1]]
        if reaching or step.reveals:
            break
    return line


def test_a_greedy_player_solves_few_above_the_easiest_quarter(puzzles):
    estimates = catalogue.summaries()
    harder = sorted(range(1, RELEASED + 1), key=lambda each: estimates[each].estimate)[750:]
    tasks, chance = [puzzles[number - 1].task for number in harder], random.Random(1)
    solved = sum(task.is_solved_by(greedy_line(task, chance)) for task in tasks)
    assert 0 < solved < len(tasks) / 5


def test_the_miner_still_finds_puzzles_with_proved_limits():
    found = [puzzle for seed in range(5) for puzzle in puzzles_in_game(seed)]
    assert len(found) >= 3
    for puzzle in found:
        assert puzzle.task.is_solved_by(puzzle.solution)
        if puzzle.goal is not Goal.WIN:
            assert plain_search.fewest_moves(puzzle.fields()) == puzzle.moves


def test_the_browser_judges_a_try_and_finds_its_slip_as_the_server_would(puzzles):
    chance = random.Random(2)
    with browser_rules() as ask:
        for puzzle in chance.sample(puzzles, 60):
            task, fields = puzzle.task, puzzle.fields()
            assert ask(task=fields, moves=puzzle.solution)["standing"] == "solved"
            line = greedy_line(task, chance)
            found = ask(task=fields, moves=line)
            assert (found["standing"] == "solved") == task.is_solved_by(line)
            mended = parse_solution(" ".join([*map(str, line[: found["at"]]), *found["answer"]]))
            assert task.is_solved_by(mended)
            astray = positions_along(task.start, line[: found["at"] + 1])[-1]
            left = task.moves - found["at"] - 1
            if found["at"] < len(line) - 1 and task.goal in (Goal.TURN_CARD, Goal.COMPLETE_RUN):
                there = situation_fields(puzzle.situation._replace(view=view(astray)))
                assert plain_search.fewest_moves(fields | there | {"moves": left}) is None


@pytest.mark.parametrize("slug", LESSONS)
def test_a_lesson_is_a_possible_position_that_takes_its_moves(slug):
    lesson = LESSONS[slug]
    fields = json.loads(json.dumps(lesson.fields(), default=str))
    assert advice_on(parse_situation(fields))["plans"]
    with browser_rules() as ask:
        answer = parse_solution(" ".join(ask(task=fields, moves=[])["answer"]))
    assert len(answer) == lesson.moves
    assert lesson.task.is_solved_by(answer)


def test_the_command_prints_a_view_and_its_answer_only_if_asked(capsys, puzzles):
    call_command("puzzle", "--number", "7")
    call_command("puzzle", "--number", "7", "--solution")
    bare, answered = map(json.loads, capsys.readouterr().out.splitlines())
    assert parse_situation(bare) == puzzles[6].situation
    assert parse_solution(answered.pop("solution")) == puzzles[6].solution
    assert bare == answered
    with pytest.raises(MalformedInput, match="from 1 to 3000, so there is no 0"):
        call_command("puzzle", "--number", "0")
