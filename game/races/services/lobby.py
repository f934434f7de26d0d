"""A race from its making to its countdown."""

import datetime
import uuid
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.social.selectors import blocked_ids
from game.deals.services import take_from_pool
from game.live.events import publish
from game.races.models import DEFAULT_MINUTES, MAX_SEATS, Level, Race, Seat, Stage
from game.races.services.running import announce, current_race, lock_race
from spider_site.lib import rate_limits
from spider_site.lib.clock import is_recent
from spider_site.lib.queues import send_after_commit
from spider_site.lib.refusals import Conflict, Refusal

COUNTDOWN = datetime.timedelta(seconds=5)
SEEN_EVERY = datetime.timedelta(seconds=10)


class NotAllowed(Refusal):
    status_code = 403


@transaction.atomic
def create(host: Player, suits: int, computers: Sequence[str] = (), **rules: Any) -> Race:
    rate_limits.spend("races", host.pk)
    race = Race.objects.create(suits=suits, **{"minutes": DEFAULT_MINUTES[suits]} | rules)
    race.seats.create(player=host, ready=True)
    for level in dict.fromkeys(computers):
        race.seats.create(level=level, ready=True)
    return race


def look_at(race_id: uuid.UUID, viewer_id: int | None) -> Race:
    """The race as it now is. If the viewer has a seat, notes that they are there."""
    race = current_race(race_id)
    _note_presence(race, viewer_id)
    return race


def _note_presence(race: Race, player_id: int | None) -> None:
    seat, now = race.seat_of(player_id), timezone.now()
    if seat is None or race.finished_at:
        return
    if seat.seen_at is None or _is_news(race, seat):
        was_away, seat.seen_at = seat.away, now
        race.seats.filter(pk=seat.pk).update(seen_at=now)
        if was_away:
            publish(race.pk, "race")


def _is_news(race: Race, seat: Seat) -> bool:
    return not (seat.came if race.stage == Stage.RUNNING else is_recent(seat.seen_at, SEEN_EVERY))


@transaction.atomic
def join(player: Player, race_id: uuid.UUID) -> None:
    race = lock_race(race_id)
    if race.seat_of(player.pk):
        return
    _require_room(race)
    if race.host and race.host.player_id in blocked_ids(player):
        raise NotAllowed(_("You can't join this race."), "blocked")
    if race.removed.contains(player):
        raise NotAllowed(_("The host has removed you from this race."), "removed")
    race.seats.create(player=player)
    announce(race)


@transaction.atomic
def set_ready(player: Player, race_id: uuid.UUID, ready: bool = True) -> None:
    race = lock_race(race_id)
    seat = _own_seat(race, player)
    if seat.ready != ready and race.stage == Stage.LOBBY:
        race.seats.filter(pk=seat.pk).update(ready=ready)
        announce(race)


@transaction.atomic
def leave(player: Player, race_id: uuid.UUID) -> None:
    """If the host leaves, whoever came next is the host."""
    race = lock_race(race_id)
    if seat := race.seat_of(player.pk):
        _require_lobby(race)
        seat.delete()
        announce(race)


@transaction.atomic
def add_computer(host: Player, race_id: uuid.UUID, level: str) -> None:
    race = lock_race(race_id)
    _require_host(race, host)
    _require_room(race)
    if level not in absent_levels(race):
        raise Conflict(_("The computer is in this race at that level already."), "level_taken")
    race.seats.create(level=level, ready=True)
    announce(race)


def absent_levels(race: Race) -> list[Level]:
    """A level has one seat at most, since a second would play the very same moves."""
    return [level for level in Level if all(seat.level != level for seat in race.taken_seats)]


@transaction.atomic
def remove_seat(host: Player, race_id: uuid.UUID, seat_id: int) -> None:
    race = lock_race(race_id)
    _require_host(race, host)
    _require_lobby(race)
    for seat in race.taken_seats:
        if seat.pk == seat_id:
            # Somebody who had only wandered off is welcome back.
            if seat.player and seat.player != host and not seat.away:
                race.removed.add(seat.player)
            seat.delete()
            announce(race)


@transaction.atomic
def start(host: Player, race_id: uuid.UUID) -> None:
    race = lock_race(race_id)
    _require_host(race, host)
    if race.stage != Stage.LOBBY:
        return
    if len(race.taken_seats) < 2:
        raise Conflict(_("A race needs a second player, or the computer."), "too_few_players")
    if waiting := unready(race):
        names = ", ".join(seat.shown_name for seat in waiting)
        raise Conflict(_("Not ready yet: %(names)s.") % {"names": names}, "not_ready")
    rate_limits.spend("games", host.pk)
    begin_countdown(race)
    rate_limits.spend("random deals", host.pk)  # second, so that an empty pool costs nothing


def unready(race: Race) -> list[Seat]:
    return [seat for seat in race.taken_seats if not seat.ready and seat != race.host]


def begin_countdown(race: Race) -> None:
    """Sets a locked race's deal aside. Nobody has a game of it until the countdown ends."""
    race.seats.filter(player=None, level="").delete()
    race.deal = take_from_pool(race.suits)
    race.starts_at = timezone.now() + COUNTDOWN
    race.closes_at = race.moment_at(race.minutes * 60)
    race.save()
    for seat in race.taken_seats:
        if seat.level:
            send_after_commit("game.races.tasks.plan_computer", seat.pk)
    # Or a lobby that they have forgotten could start while they are busy with this race.
    players = [seat.player_id for seat in race.taken_seats if seat.player_id]
    elsewhere = Seat.objects.filter(player__in=players, ready=True, race__starts_at=None)
    transaction.on_commit(lambda: elsewhere.update(ready=False), robust=True)
    announce(race)


@transaction.atomic
def rematch(player: Player, race_id: uuid.UUID) -> Race:
    """Seats the player, ready, in the race's one rematch. It starts once everyone is back."""
    old = lock_race(race_id)
    _own_seat(old, player)
    if old.stage != Stage.FINISHED:
        raise Conflict(_("This race isn't over yet."), "not_finished")
    race = Race.objects.filter(rematch_of=old).first()
    if race is None:
        computers = [seat.level for seat in old.taken_seats if seat.level]
        rules = {"relaxed": old.relaxed, "undo": old.undo, "minutes": old.minutes, "goal": old.goal}
        race = create(player, old.suits, computers, rematch_of=old, **rules)
    elif lock_race(race.pk).stage != Stage.LOBBY:
        return race
    join(player, race.pk)
    set_ready(player, race.pk)
    announce(old)

    race = lock_race(race.pk)
    all_ready = not awaited(race) and all(seat.ready for seat in race.taken_seats)
    if all_ready and len(race.taken_seats) > 1:
        rate_limits.spend("games", player.pk)
        begin_countdown(race)
        rate_limits.spend("random deals", player.pk)
    return race


def awaited(race: Race) -> list[Seat]:
    """Of a rematch: the seats in the race before whose players have not come back."""
    before = race.rematch_of.taken_seats if race.rematch_of else []
    return [seat for seat in before if seat.player_id and not race.seat_of(seat.player_id)]


def _own_seat(race: Race, player: Player) -> Seat:
    seat = race.seat_of(player.pk)
    if seat is None:
        raise NotAllowed(_("You have no seat in this race."), "not_in_race")
    return seat


def _require_host(race: Race, player: Player) -> None:
    _note_presence(race, player.pk)
    if _own_seat(race, player) != race.host:
        raise NotAllowed(_("Only the host can do that."), "not_host")


def _require_lobby(race: Race) -> None:
    if race.stage != Stage.LOBBY:
        raise Conflict(_("This race has already started."), "race_started")


def _require_room(race: Race) -> None:
    _require_lobby(race)
    if len(race.taken_seats) >= MAX_SEATS:
        words = _("This race is full: it has %(most)d players.") % {"most": MAX_SEATS}
        raise Conflict(words, "race_full")


def move_seats(guest: Player, player: Player) -> None:
    """Where the two met in one race, the guest's seat becomes a former player's."""
    guest.seats.exclude(race__in=player.seats.values("race")).update(player=player)
    player.removed_from.add(*guest.removed_from.all())
