"""The winning lines known for a game."""

from collections.abc import Sequence

from game.deals.selectors import is_open_daily
from game.engine.history import positions_along
from game.engine.moves import Forward
from game.engine.position import Position, opening
from game.hints.models import Waypoint, position_key
from game.play.models import Game


def keep_line(game: Game, start: Position, line: Sequence[Forward]) -> None:
    """Marks the way, except where a way as short is marked already. Needs the game's lock."""
    known = dict(game.waypoints.values_list("key", "remaining"))
    shorter = {}
    positions = positions_along(start, line, game.relaxed)
    for played, (position, move) in enumerate(zip(positions, line, strict=False)):
        key, remaining = position_key(position), len(line) - played
        if key not in known or remaining < known[key]:
            shorter[key] = Waypoint(game=game, key=key, move=str(move), remaining=remaining)
    game.waypoints.filter(key__in=shorter.keys() & known.keys()).delete()
    Waypoint.objects.bulk_create(shorter.values())


def keep_par_line(game: Game) -> None:
    """While a daily is open its par line stays secret, and hints must find a line of their own."""
    if not is_open_daily(game.deal):
        keep_line(game, opening(game.deal.order), game.deal.par_line)


def next_move(game: Game) -> str | None:
    here = game.waypoints.filter(key=position_key(game.position))
    return here.values_list("move", flat=True).first()


def trail(game: Game) -> list[Position]:
    """The positions that undo would pass through, from the present one back to the opening."""
    return positions_along(opening(game.deal.order), game.replay().line, game.relaxed)[::-1]


def undos_to_a_win(game: Game, positions: Sequence[Position]) -> int | None:
    """How far back along its trail the nearest waypoint lies."""
    known = set(game.waypoints.values_list("key", flat=True))
    marked = (back for back, position in enumerate(positions) if position_key(position) in known)
    return next(marked, None)
