"""What a board's definition is made of, and how its stored boards are named."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from game.deals.models import Deal
from game.deals.selectors import catalogue_entry
from leaderboards.models import Entry, Record, Result
from leaderboards.streaks import DailyWin


class Period(TextChoices):
    WEEK = "week", _("Week")
    MONTH = "month", _("Month")
    ALL = "all", _("All time")


class Each(StrEnum):
    """What a measure has a board for."""

    SITE = auto()
    DATE = auto()
    PERIOD = auto()
    DEAL = auto()


class LatestResult(NamedTuple):
    """A player's latest result, and their record with it."""

    result: Result
    record: Record
    streak_grew: bool
    daily_wins: Sequence[DailyWin]
    """All of the player's, or none if they haven't changed."""


class Column(NamedTuple):
    label: StrOrPromise
    show: Callable[[Any, "Board"], object]
    """A cell's text, from the row's entry."""
    style: str = ""


@dataclass(frozen=True, kw_only=True)
class Measure:
    name: str
    label: StrOrPromise
    note: StrOrPromise
    each: Each
    by_suits: bool = True
    by_rule: bool = True
    implied_suits: int = 0
    """Its boards for this suit count are stored under 0, as when it had no others."""
    claim: Callable[[LatestResult, bool], Iterable[Entry]]
    """The entries that a result earns on the ordinary board, or on the pure one."""
    order: Callable[[Entry], int]
    columns: Sequence[Column]
    of_games: bool = False
    """Each entry is one game, which may be watched."""

    def board(
        self,
        date: datetime.date,
        relaxed: bool = False,
        suits: int = 0,
        period: str = Period.ALL,
        number: int | None = None,
        pure: bool = False,
        **rest_of_query: Any,
    ) -> "Board":
        """The one that holds `date`. What doesn't set this measure's boards apart is ignored."""
        patterns = {Period.WEEK: "%G-W%V", Period.MONTH: "%Y-%m", Period.ALL: "all"}
        edition = {
            Each.SITE: "",
            Each.DATE: date.isoformat(),
            Each.PERIOD: date.strftime(patterns[Period(period)]),
            Each.DEAL: str(number),
        }[self.each]
        suits = (suits or self.implied_suits) if self.by_suits else 0
        return Board(self, suits, relaxed and self.by_rule, edition, pure)

    def boards_of(self, result: Result, pure: bool = False) -> list["Board"]:
        """Those on which a result could stand, the week's first."""
        finished = result.finished_at.astimezone(datetime.UTC).date()
        date = result.date if result.date and self.each == Each.DATE else finished
        return [
            self.board(date, result.relaxed, result.suits, period, result.number, pure)
            for period in (Period if self.each == Each.PERIOD else [Period.ALL])
        ]


@dataclass(frozen=True)
class Board:
    measure: Measure
    suits: int = 0
    relaxed: bool = False
    edition: str = ""
    """A date, a week, a month or a deal's number."""
    pure: bool = False

    @property
    def name(self) -> str:
        """As it is stored."""
        rule, pure = "r" if self.relaxed else "s", "/pure" if self.pure else ""
        suits = 0 if self.suits == self.measure.implied_suits else self.suits
        return f"{self.measure.name}/{suits}{rule}/{self.edition}{pure}"

    @cached_property
    def par(self) -> int | None:
        """Of a numbered deal's board."""
        played = Deal.objects.filter(suits=self.suits, number=int(self.edition)).only("par")
        return (played.first() or catalogue_entry(self.suits, int(self.edition))).par
