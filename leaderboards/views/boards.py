import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts import groups
from accounts.authentication import viewer_of
from accounts.models import Player
from game.deals.models import Deal, closing_time
from game.deals.services import catalogue_entry, current_dates
from game.engine.cards import SUIT_COUNTS
from game.numbered import LAST_NUMBER
from leaderboards import dailies, league, months, scopes, standings
from leaderboards.boards import PERIODIC, STREAKS, Measure, Period
from leaderboards.serializers import BoardQuery, board_of
from leaderboards.streaks import DAY
from leaderboards.views.common import page, query_of, timekeeper

LEAGUE = "league"


class BoardPageQuery(BoardQuery):
    board = serializers.ChoiceField([*Measure.values, LEAGUE], default=Measure.DAILY.value)


@page
def boards(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    usual = scopes.FRIENDS if viewer else scopes.EVERYONE
    query = query_of(request, BoardPageQuery, scope=usual, period=Period.WEEK.value)
    if query["board"] == LEAGUE and query["scope"] == scopes.EVERYONE:
        query["scope"] = scopes.FRIENDS
    scope = scopes.resolve(query["scope"], viewer)
    by_own_date = query["board"] in (Measure.DAILY, LEAGUE)
    today = timekeeper(request).today() if by_own_date else timezone.now().date()
    query.setdefault("date", today)
    daily_board, *others = Measure.choices
    context = {
        **query,
        "scope": scope,
        "today": today,
        "boards": [daily_board, (LEAGUE, _("League")), *others],
        "scopes": _scope_choices(viewer, with_everyone=query["board"] != LEAGUE),
        "suit_counts": SUIT_COUNTS,
        "periods": Period.choices,
        "last_number": LAST_NUMBER,
    }
    if query["board"] == LEAGUE:
        context["league"] = league.table(scope, query["date"], query["relaxed"], query["pure"])
        context["points"] = league.POINTS_BY_PLACE
        context |= _stepper(Period.MONTH, query["date"], today)
    else:
        context |= _board(Measure(query["board"]), query, scope, today)
    return render(request, "leaderboards/boards.html", context)


def _board(
    measure: Measure, query: dict[str, Any], scope: scopes.Scope, today: datetime.date
) -> dict[str, Any]:
    date = query["date"]
    found = standings.read(board_of(measure, query), scope, query.get("after"))
    context: dict[str, Any] = {
        "standings": found,
        "periodic": measure in PERIODIC,
        "streaks": measure in STREAKS,
        "replays_open": measure not in STREAKS,
        "sealed": (),
    }
    if measure in (Measure.SCORE, Measure.TIME):
        shown = [row.entry.game_id for row in (*found.rows, *found.around_me)]
        context["sealed"] = dailies.sealed_games(scope.viewer, shown)
    if measure == Measure.DAILY:
        closed = timezone.now() >= closing_time(date)
        won = scope.viewer and scope.viewer.results.filter(date=date, won=True).exists()
        context["replays_open"] = closed or won
        context["asides"] = dailies.off_the_board(scope, date, query["relaxed"])
        # A friend may be a date ahead.
        context |= _stepper(None, date, current_dates()[-1])
    elif measure == Measure.NUMBERED:
        played = Deal.objects.filter(suits=query["suits"], number=query["number"]).only("par")
        context["par"] = (played.first() or catalogue_entry(query["suits"], query["number"])).par
    elif measure in PERIODIC and query["period"] != Period.ALL:
        context |= _stepper(Period(query["period"]), date, today)
    return context


def _stepper(period: Period | None, date: datetime.date, latest: datetime.date) -> dict[str, Any]:
    """The week, the month or the single day that holds `date`, and the days either side of it."""
    first = last = date
    if period == Period.WEEK:
        first = date - date.weekday() * DAY
        last = first + 6 * DAY
    elif period == Period.MONTH:
        first, *_, last = months.days_of_month(date)
    return {
        "span": {"period": period, "first": first, "last": last},
        "earlier": (first - DAY).isoformat(),
        "later": (last + DAY).isoformat() if last < latest else None,
    }


def _scope_choices(viewer: Player | None, with_everyone: bool) -> list[tuple[str, str]]:
    choices = [(scopes.FRIENDS, _("Friends"))]
    choices += [(f"group:{pk}", name) for pk, name in groups.group_names(viewer).items()]
    if with_everyone:
        choices.append((scopes.EVERYONE, _("Everyone")))
    return choices
