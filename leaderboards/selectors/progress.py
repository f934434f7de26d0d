"""What a player's latest games at one suit count say about how they play."""

import datetime
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from game.deals.models import Grade
from game.hints.drawbacks import Fault
from leaderboards import trends
from leaderboards.selectors.personal import Only, results_at

MONTH = datetime.timedelta(days=30)
# The share of easy, medium and hard deals that the computer player wins, from
# `benchmarks.player wins SUITS --level regular --grades --deals 600`.
PREDICTED = {1: (0.99, 0.98, 0.82), 2: (0.88, 0.58, 0.33), 4: (0.35, 0.13, 0.04)}


class Span(TextChoices):
    HUNDRED = "100", _("100 games")
    TWO_MONTHS = "months", _("Two months")
    THOUSAND = "1000", _("1,000 games")

    @property
    def most_games(self) -> int:
        return 100 if self == Span.HUNDRED else 1000


class Played(NamedTuple):
    finished_at: datetime.datetime
    won: bool
    hinted: bool
    moves: int
    par: int | None
    grade: str
    accuracy: float | None
    costs: dict[str, int] | None

    @property
    def over_par(self) -> int | None:
        return self.moves - self.par if self.won and self.par else None


class Trend(NamedTuple):
    overall: float | None
    points: list[tuple[int, trends.Estimate]]


class AtGrade(NamedTuple):
    grade: Grade
    played: int
    won: int
    predicted: float


class Progress(NamedTuple):
    games: list[Played]
    """Oldest first."""
    change: trends.Change
    win_rate: Trend
    accuracy: Trend
    over_par: Trend
    costs: list[tuple[Fault, int]]
    """The points of winning chance that each kind of fault has cost, the dearest first."""
    grades: list[AtGrade]


def progress_of(player: Player, suits: int, relaxed: bool, only: Only, span: Span) -> Progress:
    """First attempts alone: a second is easier, and shares its luck with the first."""
    now = timezone.now()
    results = results_at(player, suits, relaxed).filter(only.condition, first_attempt=True)
    if span == Span.TWO_MONTHS:
        results = results.filter(finished_at__gt=now - 2 * MONTH)
    rows = results.order_by("-finished_at", "-id").values_list(
        *("finished_at", "won", "hinted", "moves", "game__deal__par", "game__deal__grade"),
        *("game__summary__accuracy", "game__summary__costs"),
    )
    games = [Played._make(row) for row in rows[: span.most_games]][::-1]

    # A game with a hint says little of its player's own skill.
    own = [game for game in games if not game.hinted]
    by_month = [int(game.finished_at > now - MONTH) for game in own]
    times = by_month if span == Span.TWO_MONTHS else range(len(own))
    return Progress(
        games,
        trends.change_in(times, [game.won for game in own], [game.accuracy for game in own]),
        _trend([game.won for game in games], trends.share_of),
        _trend([game.accuracy for game in games], trends.mean_of),
        _trend([game.over_par for game in games], trends.mean_of),
        _costs(games),
        _grades(games, suits),
    )


def _trend(series: trends.Series, estimate: Callable[[Sequence[float]], trends.Estimate]) -> Trend:
    values = [value for value in series if value is not None]
    return Trend(fmean(values) if values else None, list(trends.rolling(series, estimate)))


def _costs(games: list[Played]) -> list[tuple[Fault, int]]:
    costs = Counter[str]()
    for game in games:
        costs.update(game.costs)
    named = [(Fault(fault), points) for fault, points in costs.most_common()]
    return sorted(named, key=lambda cost: cost[0] == Fault.OTHER)


def _grades(games: list[Played], suits: int) -> list[AtGrade]:
    rows = []
    for grade, share in zip(Grade, PREDICTED[suits], strict=True):
        if wins := [game.won for game in games if game.grade == grade]:
            rows.append(AtGrade(grade, len(wins), sum(wins), share * len(wins)))
    return rows
