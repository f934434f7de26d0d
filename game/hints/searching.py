"""A worker's search for a hint."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from django.db import transaction

from game.deals.pars import lower_par
from game.deals.selectors import is_open_daily
from game.engine.dead_ends import dead_end
from game.engine.moves import Forward
from game.engine.position import Position
from game.hints import hooks, waypoints
from game.play.kinds import Kind
from game.play.models import Game, Status
from game.solver import Verdict, solve
from game.solver.search import DEFAULT_SECONDS


class Budget(NamedTuple):
    """In seconds, and small enough that the player is still looking when the answer comes."""

    here: float
    going_back: float


BUDGETS = {1: Budget(0.15, 0.15), 2: Budget(0.18, 0.15), 4: Budget(1.0, 0.7)}


def search(game: Game, still_wanted: Callable[[], bool]) -> dict[str, Any] | None:
    """Marks a way to win from the game's position, or else from as few undos back as it can.

    None if the player lost interest first.
    """
    if game.kind == Kind.PRACTICE:
        for start, line in chain(*hooks.wins_known(game, waypoints.trail(game))):
            _keep(game, start, line)
        if waypoints.next_move(game):
            return {"verdict": "winnable"}
    budget = BUDGETS[game.suits]
    verdict = _try(game, game.position, budget.here)
    if verdict == "winnable":
        return {"verdict": verdict}

    # Whatever comes before a winnable position is winnable too, so the boundary can be bisected.
    trail = waypoints.trail(game)
    known = waypoints.undos_to_a_win(game, trail)
    if known is None and game.deal.par:  # no par line was marked, but the opening can be won
        _try(game, trail[-1], DEFAULT_SECONDS, len(trail) - 1)
        known = waypoints.undos_to_a_win(game, trail)
    if known == 0:
        return {"verdict": "winnable"}
    failed, won = 0, len(trail) if known is None else known
    seconds = budget.going_back / max(1, (won - 1).bit_length())
    while won - failed > 1:
        if not still_wanted():
            return None
        back = (failed + won) // 2
        if _try(game, trail[back], seconds, back) == "winnable":
            won = back
        else:
            failed = back
    return {"verdict": verdict}


def _try(game: Game, position: Position, seconds: float, undos: int = 0) -> Verdict:
    if dead_end(position, game.relaxed):
        return "lost"
    solution = solve(position, relaxed=game.relaxed, seconds=seconds)
    if solution.verdict == "winnable":
        _keep(game, position, solution.moves)
        if not is_open_daily(game.deal):
            played = game.replay().line
            lower_par(game.deal, [*played[: len(played) - undos], *solution.moves])
    return solution.verdict


def _keep(game: Game, start: Position, line: Sequence[Forward]) -> None:
    with transaction.atomic():
        open_game = Game.objects.filter(pk=game.pk, status=Status.PLAYING)
        if open_game.select_for_update(no_key=True).first():
            waypoints.keep_line(game, start, line)
