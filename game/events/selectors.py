"""Reading events and their standings."""

import datetime
import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts.models import Player, name_of, shown_name_of
from game.contests.attempts import Attempt
from game.contests.places import shared_places
from game.events.matchpoints import matchpoints, mean_of_best
from game.events.models import Entrant, Event, Round, RoundGame
from game.events.timetable import Times
from game.play.models import Game
from game.play.progress import Progress
from spider_site.lib.notices import Notice

FRESH_SECONDS, KEPT_SECONDS = 3, 120
SOON = datetime.timedelta(hours=2)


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

    @property
    def by_round(self) -> list[tuple[float, uuid.UUID | None]]:
        return list(zip(self.rounds, self.games, strict=True))


def find_event(event_id: uuid.UUID) -> Event:
    event = Event.objects.filter(pk=event_id).first()
    if event is None:
        raise NotFound(_("There is no such event."), "no_such_event")
    return event


def made_already(organiser: Player, rounds: Sequence[Times], **terms: Any) -> Event | None:
    """The organiser's event with just these rounds and terms, unless they cancelled it."""
    for event in organiser.events.filter(cancelled=False, wound_up=False, **terms):
        if [(each.opens_at, each.closes_at) for each in event.schedule] == sorted(rounds):
            return event
    return None


def entrant_of(event: Event, player: Player | None) -> Entrant | None:
    return event.entrants.filter(player=player).first() if player else None


def progress_of(game: Game) -> Progress:
    return Progress.of(game.position, game.move_count, game.wall_seconds)


def standings(event: Event) -> list[Standing]:
    """It follows from the stored moves, whether or not a round's games have been ended yet."""
    begun = [each for each in event.schedule if each.begun]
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

    entrants = event.entrants.filter(removed=False).select_related("player").order_by("pk")
    rounds = {one: [score.get(one.pk, Fraction()) for score in scores] for one in entrants}
    points = {one: mean_of_best(own, event.best_of) for one, own in rounds.items()}
    closed = [each.pk if each.closed else 0 for each in begun]
    return [
        Standing(
            place=place,
            entrant=one.pk,
            player=name_of(one.player),
            display_name=shown_name_of(one.player),
            points=round(float(points[one]), 2),
            rounds=[round(float(each), 2) for each in rounds[one]],
            games=[games.get((round_id, one.pk)) for round_id in closed],
        )
        for one, place in shared_places(points).items()
    ]


def shared_standings(event: Event) -> list[Standing]:
    """For a crowd that keeps asking. One renews the standings while the rest use the last."""
    # A closed round is never shown short of its last moves. Some names are words, such as "bot".
    closed = sum(each.closed for each in event.schedule)
    key = f"standings:{event.pk}:{closed}:{get_language()}"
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
    return Round.objects.filter(event=event_id, closes_at__gt=timezone.now()).exists()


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
            words = (
                _("Round %(number)d is open") if each.begun else _("Round %(number)d opens soon")
            )
            yield Notice(
                words % {"number": each.number},
                each.event.get_absolute_url(),
                urgent=each.begun and each.closes_at < now + SOON,
                live=True,
            )
