"""What there is to say about a group's week."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.contests.attempts import by_merit
from game.play.days import DAY
from game.play.models import ShortDay
from game.templatetags.figures import suit_count
from leaderboards.boards.scopes import Scope
from leaderboards.dailies.selectors.games import DailyGame, best_of, played
from leaderboards.groups.selectors import Standing, week, week_of
from leaderboards.models import Result
from leaderboards.recaps.selectors.praise import praise
from leaderboards.streaks import all_runs


class Highlight(NamedTuple):
    emoji: str
    title: str
    players: list[int]
    detail: str


class Recap(NamedTuple):
    """It has players' ids and no names, since who may be named depends on who reads it."""

    dates: list[datetime.date]
    highlights: list[Highlight]
    people: list[tuple[Standing, str]]
    """Everyone who played, the best first, with something kind about each."""


def recap_of(scope: Scope, date: datetime.date, today: datetime.date) -> Recap:
    """Of the present members whom the scope shows."""
    dates, members = week_of(date), scope.members or {}
    rows = [row for row in week(scope, date) if row.points and row.player_id in members]
    found = played([row.player_id for row in rows], dates[0], dates[-1])
    if not (games := [game for game in found if game.begun_in_time]):
        return Recap(dates, [], [])
    highlights = [
        *_winner(rows, is_over=today > dates[-1]),
        _best_game(games),
        *_longest_streak(games, dates),
        *_closest_day(games, rows),
    ]
    before = {row.player_id: row.points for row in week(scope, dates[0] - DAY)}
    return Recap(dates, highlights, list(zip(rows, praise(rows, games, before), strict=True)))


def points(count: int) -> str:
    return ngettext("%(score)d point", "%(score)d points", count) % {"score": count}


def outcome(game: DailyGame) -> str:
    progress = game.attempt.progress
    runs = _("%(runs)s/8 runs") % {"runs": progress.runs}
    return f"{points(progress.score) if game.attempt.won else runs} · {suit_count(game.suits)}"


def _weekday(date: datetime.date) -> str:
    return date_format(date, "l")


def _winner(rows: list[Standing], is_over: bool) -> Iterator[Highlight]:
    if first := [row.player_id for row in rows if row.place == 1]:
        title = _("Winner") if is_over else _("In the lead")
        yield Highlight("🏆", title, first, points(rows[0].points))


def _best_game(games: list[DailyGame]) -> Highlight:
    """As in the league, a win at more suits is the better one."""
    best = max(
        games, key=lambda one: (one.ranked, one.attempt.won * one.suits, by_merit(one.attempt))
    )
    return Highlight(
        "⭐", _("Best game"), [best.player_id], f"{outcome(best)} · {_weekday(best.date)}"
    )


def _longest_streak(games: list[DailyGame], dates: list[datetime.date]) -> Iterator[Highlight]:
    """The longest that a daily streak grew to in the week, whenever it began."""
    winners = {game.player_id for game in games if game.attempt.won}
    wins = Result.objects.filter(player__in=winners, won=True, on_time=True, date__lte=dates[-1])
    won = defaultdict(list)
    for pk, date in wins.order_by("player").values_list("player", "date"):
        assert date
        won[pk].append(date)
    skipped = defaultdict(set)
    for day in ShortDay.objects.filter(player__in=winners, skipped=True):
        skipped[day.player_id].add(day.date)
    lengths = {
        pk: max(
            (run.length for run in all_runs(won[pk], skipped[pk]) if run.last_date in dates),
            default=0,
        )
        for pk in won
    }
    if (days := max(lengths.values(), default=0)) > 1:
        words = ngettext("%(days)d day in a row", "%(days)d days in a row", days) % {"days": days}
        yield Highlight(
            "🔥", _("Longest streak"), [pk for pk in lengths if lengths[pk] == days], words
        )


def _closest_day(games: list[DailyGame], rows: list[Standing]) -> Iterator[Highlight]:
    """Between two who won the same deal. Where no two did, between a day's best in the league."""
    on_one_deal, in_the_league = defaultdict(list), defaultdict(list)
    for game in best_of(game for game in games if game.attempt.won):
        on_one_deal[game.date, game.suits].append((game.attempt.progress.score, game.player_id))
    for row in rows:
        for date, score in row.scores.items():
            in_the_league[date, 0].append((score.points, row.player_id))
    for contests in (on_one_deal, in_the_league):
        finishes = []
        for (date, _suits), scores in contests.items():
            if len(scores) > 1:
                (most, first), (next_most, second), *_rest = sorted(scores, reverse=True)
                finishes.append((most - next_most, -most, date, [first, second]))
        if finishes:
            gap, _most, date, players = min(finishes)
            apart = ngettext("%(gap)d point apart", "%(gap)d points apart", gap) % {"gap": gap}
            detail = f"{apart if gap else _('Level on points')} · {_weekday(date)}"
            yield Highlight("🤝", _("Closest day"), players, detail)
            return
