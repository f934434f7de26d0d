"""Pairing players who are waiting. Each asks again every few seconds, and so stays in the queue."""

import datetime
import uuid

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Abs
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import PermissionDenied

from accounts.models import Player
from accounts.services.players import lock_player
from accounts.social.selectors import blocked_ids
from game.races.models import DEFAULT_MINUTES, Race, Seek, Stage
from game.races.services import lobby
from game.races.services.ratings import rating_of
from spider_site.lib import rate_limits
from spider_site.lib.clock import is_recent, recently

GONE_AFTER = datetime.timedelta(seconds=8)
OFFER_COMPUTER_AFTER = datetime.timedelta(seconds=6)
# In OpenSkill's mu, where a new player has 25. The gap that is accepted widens with the wait.
FIRST_GAP = 4.0
GAP_PER_SECOND = 2.0
CANDIDATES = 10


def seek_match(player: Player, suits: int) -> Seek:
    """Joins the queue or stays in it. The answer has a race once there is an opponent."""
    if player.bot:
        raise PermissionDenied(_("Quick matches are for people. A bot can race by link."), "bot")
    earlier = Seek.objects.filter(player=player).first()
    if earlier and earlier.race_id and _still_racing(player, earlier.race_id):
        return earlier
    # Committed before looking, or two who arrive together would not see each other.
    seek = _enter(player, suits, earlier)
    if seek.race_id is None:
        for other in _candidates(seek):
            if race := _pair(seek, other):
                seek.race = race
                break
    return seek


def stop_seeking(player: Player) -> Seek | None:
    """The player's seek, if it was too late: an opponent had been found."""
    Seek.objects.filter(player=player, race=None).delete()
    return Seek.objects.filter(player=player, race__finished_at=None).first()


def _still_racing(player: Player, race_id: uuid.UUID) -> bool:
    race = lobby.look_at(race_id, player.pk)
    seat = race.seat_of(player.pk)
    return seat is not None and (race.stage == Stage.COUNTDOWN or seat.playing)


@transaction.atomic
def _enter(player: Player, suits: int, earlier: Seek | None) -> Seek:
    lock_player(player)
    now = timezone.now()
    seek = Seek.objects.select_for_update().filter(player=player).first()
    if seek and seek.race_id and not (earlier and earlier.race_id == seek.race_id):
        return seek  # paired a moment ago
    if not seek or seek.race_id or seek.suits != suits or not is_recent(seek.seen_at, GONE_AFTER):
        rate_limits.spend("races", player.pk)
        rate_limits.spend("games", player.pk)
        seek = Seek(player=player, suits=suits, mu=rating_of(player, suits).mu, since=now)
    seek.seen_at = now
    seek.save()
    return seek


def _waiting(suits: int) -> QuerySet[Seek]:
    return Seek.objects.filter(suits=suits, race=None, seen_at__range=recently(GONE_AFTER))


def _candidates(seek: Seek) -> list[Seek]:
    """The nearest in rating first."""
    unwanted = Q(player=seek.player_id) | Q(player__in=blocked_ids(seek.player))
    others = _waiting(seek.suits).exclude(unwanted).select_related("player")
    nearest = others.order_by(Abs(F("mu") - seek.mu), "since")[:CANDIDATES]
    return [other for other in nearest if _close_enough(seek, other)]


def _close_enough(seek: Seek, other: Seek) -> bool:
    waited = (timezone.now() - min(seek.since, other.since)).total_seconds()
    return abs(seek.mu - other.mu) <= FIRST_GAP + GAP_PER_SECOND * waited


@transaction.atomic
def _pair(seek: Seek, other: Seek) -> Race | None:
    both = _waiting(seek.suits).filter(pk__in=[seek.pk, other.pk])
    if len(both.select_for_update().order_by("pk")) < 2:
        return None
    players = [other.player, seek.player]
    rated = not any(player.is_guest for player in players)
    race = Race.objects.create(suits=seek.suits, minutes=DEFAULT_MINUTES[seek.suits], rated=rated)
    # The other may have just left the page. If they never learn of the match, it isn't rated.
    race.seats.create(player=other.player, ready=True, seen_at=None)
    race.seats.create(player=seek.player, ready=True)
    lobby.begin_countdown(race)
    rate_limits.spend("random deals", seek.player_id)
    Seek.objects.filter(pk__in=[seek.pk, other.pk]).update(race=race)
    return race
