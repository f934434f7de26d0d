"""Reading a player's games."""

from django.db.models import Q, QuerySet

from accounts.models import Player
from game.deals.models import Deal
from game.play.kinds import kinds_with
from game.play.models import Game


def games_of(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(player=player).select_related("deal").defer("deal__solution")


def knows_deal(player: Player, deal: Deal) -> bool:
    """Whether the player has seen more of the deal than its opening table."""
    tried = player.games.filter(Q(move_count__gt=0) | Q(hinted=True), deal=deal)
    return tried.exists() or player.known_deals.filter(deal=deal).exists()


def counted_games(player_id: int) -> QuerySet[Game]:
    return Game.objects.filter(player=player_id, move_count__gt=0, kind__in=kinds_with("counted"))
