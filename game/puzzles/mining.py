"""Finds puzzles in the computer player's games. docs/solver.md says what makes one."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from multiprocessing.pool import ThreadPool

from game.engine.cards import pack
from game.engine.goals import Goal, Task
from game.engine.history import positions_along
from game.engine.moves import DEAL
from game.engine.position import Position, opening
from game.engine.rules import joins, legal_moves, play
from game.engine.view import view
from game.puzzles.catalogue import Puzzle
from game.puzzles.ideas import idea_of
from game.solver.advice import Situation
from game.solver.fewest import Fewest, fewest_moves
from game.solver.player import Level, play_deal

# A browser repeats the search, to tell where a try went wrong.
MOST_LAYOUTS = 20_000
LONGEST = 16
# More face-up cards in a column are a chore to read on a phone.
TALLEST = 20
SUITS_IN_TURN = (2, 4, 1, 2, 4)
GAMES_AT_A_TIME = 64
# Short puzzles are so common that they would otherwise crowd the long ones out.
LENGTH_SHARES = {2: 0.11, 3: 0.19, 4: 0.2, 5: 0.18, 6: 0.12, 7: 0.07}


def mine(wanted: int, first_seed: int, jobs: int) -> list[Puzzle]:
    """The same arguments give the same puzzles, in an order that says nothing of them."""
    kept: list[Puzzle] = []
    lengths = Counter[int]()
    for puzzle in _finds(first_seed, jobs):
        if lengths[puzzle.moves] < wanted * LENGTH_SHARES.get(puzzle.moves, 1):
            kept.append(puzzle)
            lengths[puzzle.moves] += 1
        if len(kept) == wanted:
            break
    random.Random(first_seed).shuffle(kept)
    return kept


def _finds(first_seed: int, jobs: int) -> Iterator[Puzzle]:
    with ThreadPool(jobs) as pool:
        for seed in count(first_seed, GAMES_AT_A_TIME):
            for puzzles in pool.map(puzzles_in_game, range(seed, seed + GAMES_AT_A_TIME)):
                yield from puzzles


def puzzles_in_game(seed: int) -> list[Puzzle]:
    """At most one for each goal, so that no two look alike."""
    suits, chance = SUITS_IN_TURN[seed % len(SUITS_IN_TURN)], random.Random(seed)
    deal = tuple(chance.sample(pack(suits), k=len(pack(suits))))
    positions = positions_along(opening(deal), play_deal(deal, level=Level.REGULAR).moves)
    found: dict[Goal, Puzzle] = {}
    # The longest way first, since long puzzles are the rarest, but the shortest way to a win.
    ways = sorted(_ways_to_goals(positions), key=lambda way: way[0] * (way[1] is not Goal.WIN))
    for _, goal, at in reversed(ways):
        if goal not in found and (puzzle := _puzzle_at(positions[at], suits, goal)):
            found[goal] = puzzle
    return list(found.values())


def _ways_to_goals(positions: Sequence[Position]) -> Iterator[tuple[int, Goal, int]]:
    """Where the player reached a goal with no new card on the way: moves, goal and start."""
    last_new_card = 0
    for at in range(1, len(positions)):
        before, after = positions[at - 1], positions[at]
        start = max(last_new_card, at - LONGEST)
        reached = {
            Goal.TURN_CARD: after.face_down < before.face_down,
            Goal.FREE_COLUMN: after.empty_columns > before.empty_columns,
            Goal.COMPLETE_RUN: len(after.runs) > len(before.runs),
            Goal.WIN: after.won,
        }
        for goal in filter(reached.__getitem__, reached):
            # A search from far back may be too wide, so come closer too.
            starts = range(start, at - 1) if goal is Goal.WIN else {start, (start + at) // 2}
            yield from ((at - each, goal, each) for each in starts if at - each > 1)
        if reached[Goal.TURN_CARD] or after.deals_left < before.deals_left:
            last_new_card = at


def _puzzle_at(position: Position, suits: int, goal: Goal) -> Puzzle | None:
    if any(len(column.up) > TALLEST for column in position.columns):
        return None
    fewest = fewest_moves(position, goal, MOST_LAYOUTS)
    if fewest is None or not _has_few_ways(fewest, goal):
        return None
    line = [move for move in fewest.line if move is not DEAL]
    idea = idea_of(position, line)
    if idea is None or _yields_to_the_obvious(Task(position, goal, len(line))):
        return None
    return Puzzle(Situation(view(position), suits, False), goal, tuple(line), idea, fewest.layouts)


def _has_few_ways(fewest: Fewest, goal: Goal) -> bool:
    # A win has several joins to make, and any of them can come first.
    most = fewest.first_moves // 5 if goal is Goal.WIN else min(2, fewest.first_moves // 3)
    return fewest.working_first_moves <= most


def _yields_to_the_obvious(task: Task) -> bool:
    """Whether joining in suit, in any order, leads to a move that reaches the goal."""
    reached = {task.start}
    for _ in range(task.moves):
        for position in reached:
            afters = (play(position, move)[0] for move in legal_moves(position) if move is not DEAL)
            if any(task.is_met(position, after) for after in afters):
                return True
        joined = (play(position, move) for position in reached for move in joins(position))
        reached = {position for position, step in joined if not step.reveals}
    return False
