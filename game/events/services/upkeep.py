"""What falls due with time. A sweep does it, and so does anyone who reads an event."""

import uuid
from functools import partial
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from game.deals.supply import proved_deal
from game.events import timetable
from game.events.models import Entrant, Event, Repeat, Round, RoundGame
from game.events.selectors import find_event, standings
from game.events.services.organising import announce, lock_event, schedule
from game.play.kinds import Kind
from game.play.models import Game, Status
from game.play.services import lifecycle
from spider_site.lib.sweeps import for_each

GAMES_A_READ = 5
GAMES_A_SWEEP = 100
_STEPS = {Repeat.WEEKLY: relativedelta(weeks=1), Repeat.MONTHLY: relativedelta(months=1)}


def current_event(event_id: uuid.UUID, most_games: int = GAMES_A_READ) -> Event:
    event = find_event(event_id)
    if not event.wound_up:
        # By their deals, since a game that a guest brought may be no attempt any more.
        games = _overdue().filter(deal__in=event.rounds.values("deal"))
        overdue = list(games.values_list("pk", flat=True)[:most_games])
        for game_id in overdue:
            _end_game(game_id)
        if event.over and len(overdue) < most_games:
            _wind_up(event_id)
    return event


def _overdue() -> QuerySet[Game]:
    return Game.objects.filter(kind=Kind.EVENT, status=Status.PLAYING, deadline__lte=timezone.now())


@transaction.atomic
def _end_game(game_id: uuid.UUID) -> None:
    if game := _overdue().select_for_update(no_key=True).filter(pk=game_id).first():
        lifecycle.finish(game)


@transaction.atomic
def _wind_up(event_id: uuid.UUID) -> None:
    event = lock_event(event_id)
    if event.wound_up:
        return
    event.wound_up = True
    event.save(update_fields=["wound_up"])
    played = _store_places(event)
    # One that nobody played has been forgotten.
    if event.repeat and event.organiser and played:
        _repeat(event, ZoneInfo(event.organiser.time_zone))


def _store_places(event: Event) -> bool:
    """Says whether anybody played."""
    played = [Entrant(row.entrant, place=row.place) for row in standings(event) if any(row.games)]
    if not event.cancelled:
        Entrant.objects.bulk_update(played, ["place"])
    return bool(played)


@transaction.atomic
def place_again(game: Game) -> None:
    """After a win is struck or restored."""
    for event_id in RoundGame.objects.filter(game=game).values_list("round__event", flat=True):
        if (event := lock_event(event_id)).wound_up:
            _store_places(event)


def _repeat(event: Event, zone: ZoneInfo) -> None:
    """At the same times on the organiser's clock. Those who played are entered again."""
    step, steps = _STEPS[Repeat(event.repeat)], 1
    times = [(each.opens_at, each.closes_at) for each in event.schedule]
    while times[0][1].astimezone(zone) + step * steps <= timezone.now():
        steps += 1
    rounds = timetable.moved(times, step * steps, zone)
    terms = ("name", "organiser", "group", "suits", "relaxed", "undo", "bots", "best_of", "repeat")
    again = schedule(Event.objects.create(**{name: getattr(event, name) for name in terms}), rounds)
    regulars = event.entrants.filter(place__isnull=False, player__isnull=False)
    Entrant.objects.bulk_create(Entrant(event=again, player_id=one.player_id) for one in regulars)


def sweep() -> None:
    now = timezone.now()
    for_each(Round.objects.filter(announced=False, opens_at__lte=now).only("event"), announce)
    due = Event.objects.filter(Q(cancelled=True) | Q(rounds__closes_at__lte=now), wound_up=False)
    catch_up = partial(current_event, most_games=GAMES_A_SWEEP)
    for_each(due.values_list("pk", flat=True).distinct(), catch_up)


def prove_next_deal() -> bool:
    """For the round that opens soonest. False when none lacks one."""
    lacking = Round.objects.filter(deal=None, announced=False)
    round = lacking.select_related("event").order_by("opens_at").first()
    if round and (deal := proved_deal(round.event.suits)):
        with transaction.atomic():
            if Round.objects.select_for_update(no_key=True).filter(pk=round.pk, deal=None).first():
                deal.save()
                Round.objects.filter(pk=round.pk).update(deal=deal)
    return round is not None
