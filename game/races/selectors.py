"""Reading the ladder, and what races hold for one player."""

import uuid
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.social.selectors import blocked_ids
from game.contests.places import shared_places
from game.engine.cards import SUIT_COUNTS
from game.play.models import Game, Status
from game.races.models import Race, Rating, Seat
from spider_site.lib.notices import Notice

LADDER_LENGTH = 100


def ladder(suits: int, viewer: Player | None) -> list[tuple[int, Rating]]:
    """The best ratings with their ranks. Equal points share a rank, and a block hides a row."""
    best = _public(suits).select_related("player").order_by("-points", "pk")[:LADDER_LENGTH]
    ranks = shared_places({rating: rating.points for rating in best})
    hidden = blocked_ids(viewer) if viewer else set()
    return [(rank, one) for one, rank in ranks.items() if one.player_id not in hidden]


def ladder_with(viewer: Player | None, suits: int) -> list[tuple[int, Rating]]:
    """The ladder as it would be with the viewer on it, though they are private or far down."""
    rungs = ladder(suits, viewer)
    mine = viewer and standing(viewer, suits)
    if not mine or mine in rungs:
        return rungs
    pushed = [(rank + (one.points < mine[1].points), one) for rank, one in rungs]
    return sorted([*pushed, mine], key=lambda rung: rung[0])


def suits_with_ladders(viewer: Player | None) -> list[int]:
    """Those whose ladder would show the viewer somebody."""
    return [
        suits
        for suits in SUIT_COUNTS
        if _public(suits).exists() or (viewer and viewer.ratings.filter(suits=suits).exists())
    ]


def standing(player: Player, suits: int) -> tuple[int, Rating] | None:
    """Where the player stands, or would if they were not private."""
    rating = player.ratings.filter(suits=suits, played__gt=0).first()
    if rating is None:
        return None
    return _public(suits).filter(points__gt=rating.points).count() + 1, rating


def _public(suits: int) -> QuerySet[Rating]:
    people = Rating.objects.filter(player__is_active=True, player__bot=False)
    return people.filter(suits=suits, player__private=False)


def races_waiting(player: Player) -> Iterator[Notice]:
    """Found from the few races that are open, since a player's seats pile up."""
    seats = player.seats.filter(race__in=Race.objects.filter(finished_at=None))
    for race_id, starts_at, ready, status in seats.values_list(
        "race", "race__starts_at", "ready", "game__status"
    ):
        if status == Status.PLAYING or (status is None and (ready or starts_at)):
            words = _("Your race has started") if starts_at else _("Your race has yet to start")
            url = reverse("race", args=[race_id])
            yield Notice(words, url, urgent=bool(starts_at), live=True)


def race_page(game: Game) -> str | None:
    found = Seat.objects.filter(game=game).values_list("race", flat=True).first()
    return reverse("race", args=[found]) if found else None


def deals_in_play() -> QuerySet[Race, Any]:
    return Race.objects.filter(finished_at=None, closes_at__gt=timezone.now()).values("deal")


def race_invites(race_id: uuid.UUID) -> bool:
    return Race.objects.filter(pk=race_id, finished_at=None).exists()
