"""Reading a player's games."""

import datetime
from collections.abc import Iterator

from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from game.deals.models import Deal
from game.deals.selectors import current_dates
from game.play.days import still_counts
from game.play.kinds import kinds_with
from game.play.models import Game, Status
from spider_site.lib.notices import Notice


def games_of(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(player=player).select_related("deal").defer("deal__solution")


def knows_deal(player: Player, deal: Deal) -> bool:
    """Whether the player has seen more of the deal than its opening table."""
    tried = player.games.filter(Q(move_count__gt=0) | Q(hinted=True) | Q(apart=True), deal=deal)
    return tried.exists() or player.known_deals.filter(deal=deal).exists()


def counted_games(player_id: int) -> QuerySet[Game]:
    games = Game.objects.filter(player=player_id, move_count__gt=0, kind__in=kinds_with("counted"))
    return games.filter(Q(apart=False) | Q(status=Status.WON))


def open_games(player: Player) -> QuerySet[Game]:
    """The latest first, but any that has a move before those that have none."""
    games = games_of(player).filter(status=Status.PLAYING)
    return games.alias(unmoved=Q(move_count=0)).order_by("unmoved", "-active_at")


def games_waiting(player: Player) -> Iterator[Notice]:
    """A daily of an earlier date that can still count, and moves that were kept apart today."""
    in_time = Q(date__lt=player.today(), date__gte=current_dates()[0])
    just_kept = Q(apart=True, created_at__gt=timezone.now() - datetime.timedelta(days=1))
    waiting = player.games.filter(
        in_time | (just_kept & Q(move_count=F("given_moves"))), status=Status.PLAYING
    )
    dates = set()
    for game_id, date, suits in waiting.order_by("-move_count").values_list("pk", "date", "suits"):
        url = reverse("table:game", args=[game_id])
        if date is None:
            yield Notice(_("Moves from another device were kept as a game of their own"), url)
        elif date not in dates and still_counts(player, date, suits):
            dates.add(date)
            if not player.games.filter(date=date, status=Status.WON, late=False).exists():
                yield Notice(_("Finish yesterday’s daily"), url, urgent=True)
