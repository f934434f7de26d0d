"""Reading events and their standings."""

import datetime
import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Exists, Max, Min, OuterRef, Prefetch, Q, QuerySet
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts.models import Player, name_of, shown_name_of
from accounts.names import told_apart
from accounts.social.selectors import organiser_of
from game.contests.attempts import Attempt
from game.contests.places import shared_places
from game.events.matchpoints import matchpoints, mean_of_best
from game.events.models import Entrant, Event, Round, RoundGame, Series
from game.events.timetable import Times
from game.play.models import Game
from game.play.progress import Progress
from spider_site.lib.notices import Notice, NoticeKind

FRESH_SECONDS, KEPT_SECONDS = 3, 120
SOON = datetime.timedelta(hours=2)
PAST_EVENTS, PAST_WINNERS = 3, 52


class Standing(NamedTuple):
    place: int
    entrant: int
    player: str
    display_name: str
    points: float
    rounds: list[float]
    """For each round that has begun."""
    games: list[uuid.UUID | None]
    """The same rounds' games, for those that have closed."""
    played: bool
    """Whether they have made a move."""
    honour: int | None
    """Their place among those who have played, if that is two or more."""

    @property
    def by_round(self) -> list[tuple[float, uuid.UUID | None]]:
        return list(zip(self.rounds, self.games, strict=True))


def find_event(event_id: uuid.UUID) -> Event:
    event = Event.objects.filter(pk=event_id).first()
    if event is None:
        raise NotFound(_("There is no such event."), "no_such_event")
    return event


def latest_event(series_id: uuid.UUID) -> Event:
    """The one that is running or next. Once the series has ended, its last."""
    event = _last_made(series_id)
    if event is None:
        raise NotFound(_("There is no such event."), "no_such_event")
    return event


def _last_made(series_id: uuid.UUID) -> Event | None:
    return Event.objects.filter(series=series_id).order_by("number").last()


def newest_of(event: Event) -> Event:
    return latest_event(event.series_id) if event.series_id else event


def made_already(
    organiser: Player, rounds: Sequence[Times], repeat: str, **terms: Any
) -> Event | None:
    """The organiser's event with just these rounds and terms, unless they cancelled it."""
    same = organiser.events.filter(cancelled=False, wound_up=False, **terms)
    return next((one for one in same if (one.times, one.repeat or "") == (rounds, repeat)), None)


def may_end(player: Player | None, held: Event | Series) -> bool:
    """Its organiser may, and so may the organiser of the group on whose page it stands."""
    return player is not None and (
        held.organiser_id == player.pk or bool(held.group and organiser_of(held.group) == player)
    )


def was_removed(player: Player, event: Event) -> bool:
    """From this event, or from another of its series."""
    same = Q(event__series=event.series_id) if event.series_id else Q(event=event)
    return player.event_entries.filter(same, removed=True).exists()


def listed(events: QuerySet[Event]) -> list[Event]:
    """All that are running or to come, the soonest first, and then a few that are over.

    A series is there once. Each event has `begins` and `last_opens`.
    """
    if not events.exists():  # as in most groups, and much the quicker question
        return []
    later = events.filter(series=OuterRef("series"), number__gt=OuterRef("number"))
    newest = events.exclude(Exists(later)).select_related("series")
    dated = newest.annotate(begins=Min("rounds__opens_at"), last_opens=Max("rounds__opens_at"))
    past = dated.filter(wound_up=True).order_by(Coalesce("last_opens", "created_at").desc())
    return [*dated.filter(wound_up=False).order_by("begins"), *past[:PAST_EVENTS]]


def past_winners(series: Series) -> list[tuple[Event, list[str]]]:
    """The series' finished events, the latest first. Each has `begins`."""
    first = Entrant.objects.filter(place=1).select_related("player").order_by("pk")
    over = series.events.filter(wound_up=True, cancelled=False).order_by("-number")
    dated = over.annotate(begins=Min("rounds__opens_at"))
    return [
        (event, [shown_name_of(one.player) for one in event.entrants.all()])
        for event in dated.prefetch_related(Prefetch("entrants", first))[:PAST_WINNERS]
    ]


def entrant_of(event: Event, player: Player | None) -> Entrant | None:
    return event.entrants.filter(player=player).first() if player else None


def progress_of(game: Game) -> Progress:
    return Progress.of(game.position, game.move_count, game.wall_seconds)


def standings(event: Event) -> list[Standing]:
    """It follows from the stored moves, whether or not a round's games have been ended yet."""
    begun = event.begun_rounds
    attempts = RoundGame.objects.filter(round__in=begun, entrant__removed=False)
    unfinished = Game.objects.filter(pk__in=attempts.filter(progress__isnull=True).values("game"))
    live = {game.pk: progress_of(game) for game in unfinished}
    played: defaultdict[int, dict[int, Attempt]] = defaultdict(dict)
    games = {}
    rows = attempts.values_list("round", "entrant", "game", "progress", "game__struck")
    for round_id, who, game, stored, struck in rows:
        progress = Progress(*stored) if stored else live.get(game, Progress())
        played[round_id][who] = Attempt(progress, struck=bool(struck))
        games[round_id, who] = game if progress.moves else None
    scores = [matchpoints(played[each.pk]) for each in begun]

    everyone = event.entrants.select_related("player").order_by("pk")
    # With the removed ones, so that nobody's number changes when a namesake goes.
    names = told_apart({one: shown_name_of(one.player) for one in everyone})
    entrants = [one for one in everyone if not one.removed]
    rounds = {one: [score.get(one.pk, Fraction()) for score in scores] for one in entrants}
    points = {one: mean_of_best(own, event.best_of) for one, own in rounds.items()}
    moved = {who for tries in played.values() for who, one in tries.items() if one.progress.moves}
    field = {one: own for one, own in points.items() if one.pk in moved}
    honours = shared_places(field) if len(field) > 1 and not event.cancelled else {}
    closed = [0 if each == event.open_round else each.pk for each in begun]
    return [
        Standing(
            place=place,
            entrant=one.pk,
            player=name_of(one.player),
            display_name=names[one],
            points=round(float(points[one]), 2),
            rounds=[round(float(each), 2) for each in rounds[one]],
            games=[games.get((round_id, one.pk)) for round_id in closed],
            played=one in field,
            honour=honours.get(one),
        )
        for one, place in shared_places(points).items()
    ]


def podium(rows: Sequence[Standing]) -> list[Standing]:
    return [row for row in rows if row.honour and row.honour <= 3]


def shared_standings(event: Event) -> list[Standing]:
    """For a crowd that keeps asking. One renews the standings while the rest use the last."""
    # A closed round is never shown short of its last moves. Some names are words, such as "bot".
    changes = f"{len(event.closed_rounds)}:{event.state.stage}"
    key = f"event-standings:{event.pk}:{changes}:{get_language()}"
    renewing = cache.add(f"{key}:fresh", True, FRESH_SECONDS)
    found: list[Standing] | None = None if renewing else cache.get(key)
    if found is None:
        found = standings(event)
        cache.set(key, found, KEPT_SECONDS)
    return found


def around(rows: list[Standing], entrant: Entrant) -> list[Standing]:
    """An entrant's row between its neighbours'."""
    at = next((at for at, row in enumerate(rows) if row.entrant == entrant.pk), len(rows))
    return rows[max(0, at - 1) : at + 2]


def deals_in_play() -> QuerySet[Round, Any]:
    return Round.objects.filter(closes_at__gt=timezone.now(), deal__isnull=False).values("deal")


def event_invites(event_id: uuid.UUID) -> bool:
    event = Event.objects.filter(pk=event_id).first()
    return bool(event and not event.over and not _let_in_a_closed_player(event.series))


def series_invites(series_id: uuid.UUID) -> bool:
    event = _last_made(series_id)
    if event is None or (event.over and not event.repeat):
        return False
    return not _let_in_a_closed_player(event.series)


def _let_in_a_closed_player(series: Series | None) -> bool:
    """Then none of its links invites, since each of them leads to the next."""
    if series is None:
        return False
    links = [series.get_absolute_url(), *(each.get_absolute_url() for each in series.events.all())]
    return Player.objects.filter(is_active=False, invitation__in=links).exists()


def event_page(game: Game) -> str | None:
    found = RoundGame.objects.filter(game=game).values_list("round__event", flat=True).first()
    return reverse("event-table", args=[found]) if found else None


def rounds_waiting(player: Player) -> Iterator[Notice]:
    """Those that are open and not yet played to the end, or about to open."""
    now = timezone.now()
    entries = player.event_entries.filter(removed=False, event__wound_up=False)
    # Most players are in no event, and every page asks.
    if not (entered := list(entries.values_list("event", flat=True))):
        return
    done = RoundGame.objects.filter(
        round=OuterRef("pk"), entrant__player=player, progress__isnull=False
    )
    rounds = Round.objects.filter(event__in=entered, opens_at__lt=now + SOON, closes_at__gt=now)
    told = set()
    for each in rounds.exclude(Exists(done)).select_related("event").order_by("opens_at"):
        if each.event_id not in told:
            told.add(each.event_id)
            is_open = each.opens_at <= now
            words = (
                _("Round %(number)d is open: %(event)s")
                if is_open
                else _("Round %(number)d opens soon: %(event)s")
            )
            yield Notice(
                words % {"number": each.number, "event": each.event},
                each.event.get_absolute_url(),
                urgent=is_open and each.closes_at < now + SOON,
                live=True,
                kind=NoticeKind.ROUND if is_open else None,
            )
