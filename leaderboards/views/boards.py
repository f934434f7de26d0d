import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.authentication import viewer_of, viewer_or_visitor
from accounts.social.selectors import group_names
from game.contests.secrecy import watchable
from game.deals.selectors import current_dates
from game.engine.cards import SUIT_COUNTS
from game.numbered import LAST_NUMBER
from game.play.days import DAY
from leaderboards.boards import scopes, standings
from leaderboards.boards.definitions import DAILY, MEASURES
from leaderboards.boards.measures import Each, Period
from leaderboards.dailies.selectors.own import usual_suits
from leaderboards.serializers import BoardQuery, board_of
from leaderboards.streaks import days_of_month
from spider_site.lib.pages import page, query_of

LEAGUE = "league"


class BoardPageQuery(BoardQuery):
    board = serializers.ChoiceField([*MEASURES, LEAGUE], default=DAILY.name)


@page
def boards(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    groups = group_names(viewer)
    usual = {
        "scope": scopes.usual_name(groups) if viewer else scopes.EVERYONE,
        "suits": usual_suits(viewer),
        "period": Period.WEEK.value,
    }
    query = query_of(request, BoardPageQuery, **usual)
    scope = scopes.resolve(query["scope"], viewer)
    if query["board"] == LEAGUE:
        return redirect(_league_address(scope, query.get("date")))
    measure = MEASURES[query["board"]]
    by_own_date = measure.each == Each.DATE
    today = viewer_or_visitor(request).today() if by_own_date else timezone.now().date()
    date = query.setdefault("date", today)
    board = board_of(measure, query)
    found = standings.read(board, scope, query.get("after"))
    choices = _scope_choices(groups, scope)
    context = {
        **query,
        "board": board,
        "measure": measure,
        "scope": scope,
        "scope_label": dict(choices).get(scope.name),
        "today": today,
        "measures": MEASURES.values(),
        "scopes": choices,
        "suit_counts": SUIT_COUNTS,
        "periods": Period.choices,
        "last_number": LAST_NUMBER,
        "standings": found,
        "watchable": measure.of_games and watchable(viewer, found.game_ids),
    }
    if by_own_date:
        # A friend may be a date ahead.
        context |= _stepper(None, date, current_dates()[-1])
    elif measure.each == Each.PERIOD and query["period"] != Period.ALL:
        context |= _stepper(Period(query["period"]), date, today)
    return render(request, "leaderboards/boards.html", context)


def _league_address(scope: scopes.Scope, date: datetime.date | None) -> str:
    """For a link that someone has shared: a league stands on its group's page."""
    query = {"date": date.isoformat()} if date else {}
    if scope.group_id:
        return reverse("group", args=[scope.group_id], query=query, fragment=LEAGUE)
    return reverse("friends", query=query | {"scope": scopes.FRIENDS}, fragment=LEAGUE)


def _stepper(period: Period | None, date: datetime.date, latest: datetime.date) -> dict[str, Any]:
    """The week, the month or the single day that holds `date`, and the days either side of it."""
    first = last = date
    if period == Period.WEEK:
        first = date - date.weekday() * DAY
        last = first + 6 * DAY
    elif period == Period.MONTH:
        first, *_, last = days_of_month(date)
    return {
        "span": {"period": period, "first": first, "last": last},
        "earlier": (first - DAY).isoformat(),
        "later": (last + DAY).isoformat() if last < latest else None,
    }


def _scope_choices(groups: dict[int, str], chosen: scopes.Scope) -> list[tuple[str, str]]:
    return [
        *((f"group:{pk}", name) for pk, name in groups.items()),
        (scopes.FRIENDS, _("Friends")),
        (scopes.EVERYONE, _("Everyone")),
        *([(scopes.BOTS, _("Bots"))] if chosen.name == scopes.BOTS else []),
    ]
