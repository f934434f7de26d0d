"""Where a game could still be won, and where it was lost. No database here."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from game.engine.dead_ends import dead_end
from game.engine.history import positions_along
from game.engine.moves import Forward
from game.engine.notation import format_moves
from game.engine.position import Position
from game.review.course import Course, Ways
from game.solver import Verdict, solve
from game.solver.weighing import MISTAKE, weigh

# A glance at each position draws the chart, and the rest of the time goes to the turning point.
SURVEY_SECONDS = 7.0
GLANCE_SECONDS = 0.06
MOST_GLANCES = 250
TURNING_POINT_SECONDS = 7.0
BISECTION_SECONDS = 0.5
LAST_LOOK_SECONDS = 3.0


class Way(NamedTuple):
    remaining: int
    move: Forward | None


class Knowledge:
    """What the searches have shown so far."""

    def __init__(self, relaxed: bool) -> None:
        self.relaxed = relaxed
        self.ways: dict[Position, Way] = {}
        self.lost: set[Position] = set()
        self.seconds_spent = 0.0

    def verdict(self, position: Position) -> Verdict:
        if position in self.ways:
            return "winnable"
        return "lost" if position in self.lost else "unknown"

    def offer(self, position: Position, way: Way) -> None:
        if position not in self.ways or way.remaining < self.ways[position].remaining:
            self.ways[position] = way

    def add_line(self, start: Position, line: Sequence[Forward]) -> None:
        for played, position in enumerate(positions_along(start, line, self.relaxed)):
            self.offer(position, Way(len(line) - played, next(iter(line[played:]), None)))

    def line_from(self, position: Position) -> list[Forward]:
        """The shortest win known, or no moves."""
        line = []
        while (way := self.ways.get(position)) and way.move:
            line.append(way.move)
            position = positions_along(position, [way.move], self.relaxed)[-1]
        return line

    def search(self, position: Position, seconds: float, shorten: bool = False) -> Verdict:
        if dead_end(position, self.relaxed):
            self.lost.add(position)
        elif position not in self.lost:
            found = solve(position, relaxed=self.relaxed, seconds=seconds, shorten=shorten)
            self.seconds_spent += found.seconds
            if found.verdict == "winnable":
                self.add_line(position, found.moves)
            elif found.verdict == "lost":
                self.lost.add(position)
        return self.verdict(position)

    def spread(self, edges: Sequence[tuple[Position, Forward, Position]]) -> None:
        """What leads to a win can be won, and what follows a loss is lost."""
        for before, move, after in reversed(edges):
            if after in self.ways:
                self.offer(before, Way(self.ways[after].remaining + 1, move))
        for before, _, after in edges:
            if before in self.lost:
                self.lost.add(after)


def analyse(
    course: Course,
    par_line: Sequence[Forward],
    report: Callable[[float], None],
    offer_win: Callable[[Sequence[Forward]], None] = lambda line: None,
) -> dict[str, Any]:
    known = Knowledge(course.relaxed)
    if par_line:
        known.add_line(course.positions[0], par_line)
    if course.main[-1].won:
        known.offer(course.main[-1], Way(0, None))
    _survey(course, known, report)
    _narrow_down(course, known, report)
    offer_win(known.line_from(course.positions[0]))

    ways = [known.ways.get(position) for position in course.positions]
    return {
        "verdicts": [known.verdict(position) for position in course.positions],
        "needed": [way.remaining if way else None for way in ways],
        "best": [str(way.move) if way and way.move else None for way in ways],
        "turning_point": _turning_point(course, known),
        "winning_line": _winning_line(course, known),
        "other_wins": _other_wins(course, known),
    }


def _survey(course: Course, known: Knowledge, report: Callable[[float], None]) -> None:
    distinct = [position for position in dict.fromkeys(course.positions) if not position.won]
    chosen = distinct[:: -(len(distinct) // -MOST_GLANCES)]
    seconds = min(GLANCE_SECONDS, SURVEY_SECONDS / len(chosen))
    for done, position in enumerate(chosen):
        known.search(position, seconds, shorten=True)
        report(0.7 * done / len(chosen))
    known.spread(course.edges)


def _narrow_down(course: Course, known: Knowledge, report: Callable[[float], None]) -> None:
    """Bisects for the last winnable position, then takes a long look at the one after it."""
    start = known.seconds_spent
    given_up = len(course.main)
    while (left := TURNING_POINT_SECONDS - (known.seconds_spent - start)) > 0:
        report(1 - 0.3 * left / TURNING_POINT_SECONDS)
        first = _winnable_prefix(course, known)
        if first == len(course.main) or course.main[first] in known.lost:
            return
        if given_up < first:  # the long look won where a shorter one had failed
            given_up = len(course.main)
        probe = (first + given_up) // 2
        seconds = LAST_LOOK_SECONDS if probe == first else BISECTION_SECONDS
        verdict = known.search(course.main[probe], min(seconds, left))
        known.spread(course.edges)
        if verdict != "winnable":
            if probe == first:
                return
            given_up = probe


def _winnable_prefix(course: Course, known: Knowledge) -> int:
    winnable = (place + 1 for place, position in enumerate(course.main) if position in known.ways)
    return max(winnable, default=0)


def _winning_line(course: Course, known: Knowledge) -> dict[str, Any] | None:
    """The shortest win known from the last position that had one, or from the opening if won."""
    last = 0 if course.main[-1].won else _winnable_prefix(course, known) - 1
    if last < 0:
        return None
    moves = format_moves(known.line_from(course.main[last]))
    return {"at": course.standing[last - 1] if last else 0, "moves": moves}


def _other_wins(course: Course, known: Knowledge) -> list[dict[str, Any]]:
    """Wins from positions that were undone, and don't lead to another win that is kept."""
    wins = []
    covered: Ways = dict.fromkeys(course.main)
    for at, position in reversed(list(enumerate(course.positions))):
        if position in known.ways and position not in covered:
            wins.append({"at": at, "moves": format_moves(known.line_from(position))})
            course.mark_ways_to(position, covered)
    return wins


def _turning_point(course: Course, known: Knowledge) -> dict[str, Any] | None:
    """None if the game ended winnable or won, or if no win is known even from the opening."""
    first = _winnable_prefix(course, known)
    if first in (0, len(course.main)):
        return None
    before, played = course.main[first - 1], course.line[first - 1]
    looked_worse_by = weigh(course.situation(before), [played]).cost
    return {
        "at": course.standing[first - 1] - 1,
        "played": str(played),
        "kept": str(known.ways[before].move),
        "verdict": known.verdict(course.main[first]),
        "cause": "mistake" if looked_worse_by >= MISTAKE else "bad_luck",
    }
