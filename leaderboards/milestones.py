"""Things to have done, and how each win brings them nearer."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from game.engine.cards import SUIT_COUNTS
from game.play.days import DAY
from game.play.kinds import Kind
from leaderboards.models import Milestone, Result
from leaderboards.streaks import DailyWin

QUICK_SECONDS = 600


class Calendar:
    """The dailies that a player has won on time."""

    def __init__(self, skipped: Container[datetime.date], wins: Iterable[DailyWin] = ()) -> None:
        self.skipped = skipped
        self.won: defaultdict[datetime.date, set[int]] = defaultdict(set)
        for win in wins:
            self.won[win.date].add(win.suits)

    def suits_on(self, date: datetime.date) -> int:
        return len(self.won[date])

    def run_through(self, date: datetime.date) -> int:
        """A win can join two runs, so this looks both ways."""
        length = 1
        for step in (DAY, -DAY):
            other = date + step
            while other in self.won or other in self.skipped:
                length += other in self.won
                other += step
        return length


Count = Callable[[int, Result, Calendar], int]
"""From the count so far and the next win, the new count."""


class Goal(NamedTuple):
    name: str
    label: StrOrPromise
    needed: int
    recount: Count | None


def _each(counts: Callable[[Result], object]) -> Count:
    return lambda done, win, calendar: done + bool(counts(win))


def _most(measure: Callable[[Calendar, datetime.date], int]) -> Count:
    def count(done: int, win: Result, calendar: Calendar) -> int:
        return max(done, measure(calendar, win.date)) if win.date and win.on_time else done

    return count


def _is_quick(win: Result) -> bool:
    return not (win.hinted or win.too_fast) and (win.seconds or QUICK_SECONDS) < QUICK_SECONDS


AT_PAR = Goal("par", _("A win at par"), 1, None)
"""It lapses when par falls, so it is looked up and not stored."""

GOALS = [
    Goal("one_suit", _("A win at one suit"), 1, _each(lambda win: win.suits == 1)),
    Goal("two_suits", _("A win at two suits"), 1, _each(lambda win: win.suits == 2)),
    Goal("four_suits", _("A win at four suits"), 1, _each(lambda win: win.suits == 4)),
    Goal("daily", _("A daily won on its day"), 1, _each(lambda win: win.on_time)),
    Goal("week", _("A week of dailies in a row"), 7, _most(Calendar.run_through)),
    Goal("month", _("Thirty dailies in a row"), 30, _most(Calendar.run_through)),
    Goal("full_day", _("All three dailies in a day"), len(SUIT_COUNTS), _most(Calendar.suits_on)),
    Goal(
        "another_try",
        _("A daily won on another try"),
        1,
        _each(lambda win: win.date and not win.first_attempt),
    ),
    Goal("pure", _("A pure win"), 1, _each(lambda win: win.pure)),
    Goal("quick", _("A win in under ten minutes"), 1, _each(_is_quick)),
    AT_PAR,
    Goal("race", _("A race played to a win"), 1, _each(lambda win: win.kind == Kind.RACE)),
    Goal("ten_wins", _("Ten wins"), 10, _each(lambda win: win.won)),
    Goal("hundred_wins", _("A hundred wins"), 100, _each(lambda win: win.won)),
]


def advance(held: dict[str, Milestone], win: Result, calendar: Calendar) -> list[Milestone]:
    """Applies the player's next win to `held` and `calendar`, and gives the rows that changed."""
    if win.date and win.on_time:
        calendar.won[win.date].add(win.suits)
    changed = []
    for name, _label, needed, recount in GOALS:
        before = held[name].done if name in held else 0
        if recount is None or before == needed:
            continue
        if (done := min(recount(before, win, calendar), needed)) > before:
            held[name] = row = Milestone(player_id=win.player_id, name=name, done=done)
            if done == needed:
                row.game_id, row.reached_at = win.game_id, win.finished_at
            changed.append(row)
    return changed
