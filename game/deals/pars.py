"""Lowering a deal's par with the lines that the workers find."""

from collections.abc import Sequence

from game.deals.models import Deal
from game.deals.services import offer_line
from game.engine.history import IllegalLine, replay
from game.engine.moves import Forward
from game.engine.position import opening
from game.solver import solve

# About two seconds, which is the longest that a review may have to wait for it.
IDLE_SEARCH_NODES = 1_500_000


def lower_par(deal: Deal, line: Sequence[Forward]) -> None:
    """Ignores a line that is no shorter than par, or that doesn't win under the standard rule."""
    if deal.par is None or len(line) >= deal.par:
        return
    try:
        won = replay(deal.order, line).position.won
    except IllegalLine:
        return
    if won:
        offer_line(deal, line)


def search_next_par() -> None:
    """Gives one long search to a deal that many may play: a daily, or a numbered deal in use."""
    waiting = Deal.objects.filter(par_searched=False).order_by("-id")
    deal = (
        waiting.filter(daily__isnull=False).first() or waiting.filter(number__isnull=False).first()
    )
    # Marked first, so that no two workers search the same deal.
    if deal and waiting.filter(pk=deal.pk).update(par_searched=True):
        lower_par(deal, solve(opening(deal.order), nodes=IDLE_SEARCH_NODES, shorten=True).moves)
