"""What falls due with time. A sweep does it, and so does anyone who reads an event."""

import uuid
from collections.abc import Sequence
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.services.players import lock_players
from game.deals.supply import proved_deal
from game.events.models import Entrant, Event, Round, RoundGame
from game.events.selectors import Standing, find_event, latest_event, newest_of, standings
from game.events.services.locks import lock_event
from game.events.services.organising import make_next
from game.events.services.running import announce
from game.live.events import publish
from game.play.kinds import Kind
from game.play.models import Game, Status
from game.play.services import lifecycle
from spider_site.lib.sweeps import for_each

GAMES_A_READ = 5
GAMES_A_SWEEP = 100


def current_event(event_id: uuid.UUID, most_games: int = GAMES_A_READ) -> Event:
    """A game or a plan that is broken is logged, and the event can still be read."""
    event = find_event(event_id)
    if not event.wound_up:
        over = event.over  # read first, so that all its games are overdue if it is
        # By their deals, since a game that a guest brought may be no attempt any more.
        games = _overdue().filter(deal__in=event.rounds.values("deal"))
        overdue = list(games.values_list("pk", flat=True)[:most_games])
        for_each(overdue, _end_game)
        if over and len(overdue) < most_games:
            for_each([event_id], _wind_up)
            return find_event(event_id)
    return event


def current_in_series(series_id: uuid.UUID) -> Event:
    return newest_of(current_event(latest_event(series_id).pk))


def _overdue() -> QuerySet[Game]:
    return Game.objects.filter(kind=Kind.EVENT, status=Status.PLAYING, deadline__lte=timezone.now())


@transaction.atomic
def _end_game(game_id: uuid.UUID) -> None:
    lock_players(*Player.objects.filter(games=game_id))
    if game := _overdue().select_for_update(no_key=True).filter(pk=game_id).first():
        lifecycle.finish(game)


@transaction.atomic
def _wind_up(event_id: uuid.UUID) -> None:
    event = lock_event(event_id)
    if event.wound_up or not event.over:
        return
    event.wound_up = True
    event.save(update_fields=["wound_up"])
    rows = standings(event)
    _store_places(rows)
    if event.series and event.repeat and event == newest_of(event):
        regulars = [row.entrant for row in rows if row.played or event.cancelled]
        # One that nobody played has been forgotten.
        if (regulars or event.cancelled) and event.organiser and event.organiser.is_active:
            make_next(event, regulars)
        else:
            event.series.ended = True
            event.series.save(update_fields=["ended"])
        publish(event.pk, "event")


def _store_places(rows: Sequence[Standing]) -> None:
    Entrant.objects.bulk_update([Entrant(row.entrant, place=row.honour) for row in rows], ["place"])


@transaction.atomic
def place_again(game: Game) -> None:
    """After a win is struck or restored."""
    for event_id in RoundGame.objects.filter(game=game).values_list("round__event", flat=True):
        if (event := lock_event(event_id)).wound_up:
            _store_places(standings(event))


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
