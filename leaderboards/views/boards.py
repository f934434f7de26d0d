import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from rest_framework import serializers

from accounts.authentication import viewer_of, viewer_or_visitor
from accounts.social.selectors import group_names
from game.deals.selectors import current_dates
from game.engine.cards import SUIT_COUNTS
from game.numbered import LAST_NUMBER
from leaderboards.boards import league, scopes, standings
from leaderboards.boards.definitions import DAILY, MEASURES, league_board
from leaderboards.boards.measures import Each, Period
from leaderboards.selectors import dailies
from leaderboards.serializers import BoardQuery, board_of
from leaderboards.streaks import DAY, days_of_month
from leaderboards.views import results
from spider_site.lib.pages import page, query_of


class BoardPageQuery(BoardQuery):
    board = serializers.ChoiceField(list(MEASURES), default=DAILY.name)
    all = serializers.BooleanField(default=False)


@page
@ensure_csrf_cookie
def boards(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    groups = group_names(viewer)
    usual = scopes.usual_name(viewer, groups) if viewer else scopes.EVERYONE
    query = query_of(request, BoardPageQuery, scope=usual, period=Period.WEEK.value)
    measure = MEASURES[query["board"]]
    if measure.work_out and query["scope"] in (scopes.EVERYONE, scopes.BOTS):
        query["scope"] = scopes.FRIENDS
    scope = scopes.resolve(query["scope"], viewer)
    by_own_date = measure.each in (Each.DATE, Each.MONTH)
    today = viewer_or_visitor(request).today() if by_own_date else timezone.now().date()
    date = query.setdefault("date", today)
    if measure.work_out:
        board = league_board(league.terms_of(scope), **query)
    else:
        board = board_of(measure, query)
    choices = _scope_choices(groups, with_everyone=not measure.work_out)
    if scope.name == scopes.BOTS:
        choices.append((scopes.BOTS, _("Bots")))
    context = {
        **query,
        "board": board,
        "measure": board.measure,
        "scope": scope,
        "scope_label": dict(choices).get(scope.name),
        "today": today,
        "measures": MEASURES.values(),
        "scopes": choices,
        "suit_counts": () if measure.work_out and scope.group_id else SUIT_COUNTS,
        "periods": Period.choices,
        "last_number": LAST_NUMBER,
    }
    if measure is DAILY and scope.members is not None and not board.pure:
        most = None if query["all"] else standings.PAGE_SIZE
        context |= results.of_day(scope, date, [board.suits], most) | {"of_attempts": True}
    else:
        context["standings"] = found = standings.read(board, scope, query.get("after"))
        context["watchable"] = measure.of_games and dailies.watchable(viewer, found.game_ids)
    if measure.each == Each.DATE:
        # A friend may be a date ahead.
        context |= _stepper(None, date, current_dates()[-1])
    elif measure.each == Each.MONTH:
        context |= _stepper(Period.MONTH, date, today)
    elif measure.each == Each.PERIOD and query["period"] != Period.ALL:
        context |= _stepper(Period(query["period"]), date, today)
    return render(request, "leaderboards/boards.html", context)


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


def _scope_choices(groups: dict[int, str], with_everyone: bool) -> list[tuple[str, str]]:
    choices = [(scopes.FRIENDS, _("Friends"))]
    choices += [(f"group:{pk}", name) for pk, name in groups.items()]
    if with_everyone:
        choices.append((scopes.EVERYONE, _("Everyone")))
    return choices
