from django.db.models import Min, QuerySet

from accounts.models import Player
from game.play.kinds import Kind
from game.play.models import Game


def brought_games(player: Player) -> QuerySet[Game]:
    """Newest first. Later practice at the same deals is left out."""
    own_deals = player.games.filter(kind=Kind.PRACTICE, deal__secret=False, deal__number=None)
    first = own_deals.values("deal").annotate(first=Min("created_at")).values("first")
    return own_deals.filter(created_at__in=first).order_by("-created_at")
