"""Things to have done. They are worked out from a player's wins, so none is stored."""

import datetime
import uuid
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from game.engine.cards import SUIT_COUNTS
from game.play.days import skipped_dates
from game.play.kinds import Kind

QUICK_SECONDS = 600


class Win(NamedTuple):
    game_id: uuid.UUID
    finished_at: datetime.datetime
    kind: str
    suits: int
    date: datetime.date | None
    on_time: bool
    hinted: bool
    pure: bool
    first_attempt: bool
    too_fast: bool
    moves: int
    seconds: float | None
    par: int | None
    day: int = 0
    """A daily's date as a number, counted without any date that the player skipped."""


Steps = Callable[[list[Win]], Iterable[Win]]
"""Picks out, in order, the wins that each bring a milestone one nearer."""


def _each(counts: Callable[[Win], object]) -> Steps:
    return lambda wins: filter(counts, wins)


def _longer_daily_streaks(wins: list[Win]) -> Iterator[Win]:
    """A win can join two runs, and then it counts for each day that it adds to the longest."""
    # Each run's length is kept at its first and last dates, which is all that a new date can touch.
    lengths: dict[int, int] = {}
    best = 0
    for win in wins:
        if win.date and win.on_time and win.day not in lengths:
            before, after = lengths.get(win.day - 1, 0), lengths.get(win.day + 1, 0)
            length = before + 1 + after
            for day in (win.day, win.day - before, win.day + after):
                lengths[day] = length
            yield from [win] * (length - best)
            best = max(best, length)


def _fuller_days(wins: list[Win]) -> Iterator[Win]:
    seen, counts, best = set(), Counter[datetime.date](), 0
    for win in wins:
        if win.date and win.on_time and (win.date, win.suits) not in seen:
            seen.add((win.date, win.suits))
            counts[win.date] += 1
            if counts[win.date] > best:
                best += 1
                yield win


def _is_quick(win: Win) -> bool:
    return not (win.hinted or win.too_fast) and (win.seconds or QUICK_SECONDS) < QUICK_SECONDS


MILESTONES: list[tuple[StrOrPromise, int, Steps]] = [
    (_("A win at one suit"), 1, _each(lambda win: win.suits == 1)),
    (_("A win at two suits"), 1, _each(lambda win: win.suits == 2)),
    (_("A win at four suits"), 1, _each(lambda win: win.suits == 4)),
    (_("A daily won on its day"), 1, _each(lambda win: win.on_time)),
    (_("A week of dailies in a row"), 7, _longer_daily_streaks),
    (_("Thirty dailies in a row"), 30, _longer_daily_streaks),
    (_("All three dailies in a day"), len(SUIT_COUNTS), _fuller_days),
    (_("A daily won on another try"), 1, _each(lambda win: win.date and not win.first_attempt)),
    (_("A pure win"), 1, _each(lambda win: win.pure)),
    (_("A win in under ten minutes"), 1, _each(_is_quick)),
    (_("A win at par"), 1, _each(lambda win: not win.hinted and win.moves <= (win.par or 0))),
    (_("A race played to a win"), 1, _each(lambda win: win.kind == Kind.RACE)),
    (_("Ten wins"), 10, iter),
    (_("A hundred wins"), 100, iter),
]


class Milestone(NamedTuple):
    label: StrOrPromise
    goal: int
    done: int
    reached_by: Win | None


def milestones_of(player: Player) -> list[Milestone]:
    results = player.results.filter(won=True).order_by("finished_at", "id")
    wins = [Win(*row) for row in results.values_list(*Win._fields[:-2], "game__deal__par")]
    skipped = sorted(skipped_dates(player.pk) - {win.date for win in wins if win.on_time})
    wins = [
        win._replace(day=win.date.toordinal() - bisect(skipped, win.date)) if win.date else win
        for win in wins
    ]
    found = []
    for label, goal, steps in MILESTONES:
        taken = list(islice(steps(wins), goal))
        found.append(Milestone(label, goal, len(taken), taken[-1] if len(taken) == goal else None))
    return found


def reached_in(player: Player, game_id: uuid.UUID) -> list[str]:
    every = milestones_of(player)
    return [str(one.label) for one in every if one.reached_by and one.reached_by.game_id == game_id]
