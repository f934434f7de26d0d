import datetime
import math
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.authentication import viewer_of, viewer_or_visitor
from accounts.models import Player
from accounts.social.selectors import group_names
from game.deals.models import DAILY_SUITS, Daily
from game.deals.selectors import current_dates
from game.engine.cards import SUIT_COUNTS
from game.play.selectors import knows_deal
from game.puzzles.selectors import day_among
from leaderboards.boards import scopes, standings, tallies
from leaderboards.boards.definitions import DAILY
from leaderboards.boards.keys import TOP_SCORE
from leaderboards.boards.measures import Board
from leaderboards.selectors import dailies, months
from leaderboards.selectors.personal import Streak, daily_streak
from leaderboards.serializers import AttemptsQuery, BoardQuery, DailyProofSerializer
from leaderboards.views import charts, results, sharing
from spider_site.lib.pages import page, query_of
from spider_site.lib.serializing import validated

# With more, a phone shows the viewer's rank and calendar only after screens of scrolling.
FRIENDS_SHOWN = 10
PROOFS_A_PAGE = 21


@page
@ensure_csrf_cookie
def daily(request: HttpRequest, date: str | None = None) -> HttpResponse:
    viewer, local = viewer_of(request), viewer_or_visitor(request)
    today = local.today()
    day = validated(BoardQuery, {"date": date})["date"] if date else today
    dealt = {one.suits: one for one in Daily.objects.select_related("deal").filter(date=day)}
    # A current date's deal may be a moment away. An old date may have had only the main one.
    offered = SUIT_COUNTS if day in current_dates() else sorted(dealt)
    if day > current_dates()[-1] or not offered:
        raise Http404("There is no daily deal for this date.")
    query = query_of(request, AttemptsQuery)
    suits = query["suits"] if request.GET.get("suits") else dailies.usual_suits(viewer)
    suits = suits if suits in offered else DAILY_SUITS

    own_month = dailies.own_month(viewer, day)
    own = own_month.day(day, suits)
    relaxed = query_of(request, BoardQuery, relaxed=own.relaxed)["relaxed"]
    streak = daily_streak(viewer) if viewer else Streak(0, 0)
    deal = dealt[suits].deal if suits in dealt else None
    par = deal.par if deal else None
    context: dict[str, Any] = {
        "date": day,
        "today": today,
        "suits": suits,
        "choices": [(count, own_month.day(day, count)) for count in offered],
        "daily": dealt.get(suits),
        "par": par,
        "own": own,
        "spoilt": bool(viewer and deal and not own.tried and knows_deal(viewer, deal)),
        "streak": streak,
        "seconds_left": dailies.seconds_to_next_deal(local),
        "time_zone": local.time_zone,
        "month": months.month_of(own_month, day, today, suits),
        **_among_friends(viewer, day, suits, request.GET.get("scope") and query["scope"]),
        **_among_everyone(viewer, DAILY.board(day, relaxed, suits), par),
    }
    if (best := own.win or own.furthest) and par:
        link = request.build_absolute_uri(sharing.address("shared-result", best.game_id))
        text = sharing.as_text(best, par, streak.current if day == today else 0)
        context |= {"best": best, "share_text": f"{text}\n{link}"}
    return render(request, "leaderboards/daily.html", context)


def _among_friends(
    viewer: Player | None, day: datetime.date, suits: int, asked: str | None
) -> dict[str, Any]:
    groups = group_names(viewer)
    scope = scopes.resolve(asked or scopes.usual_name(viewer, groups), viewer)
    order = sorted(SUIT_COUNTS, key=lambda count: count != suits)
    return {
        "scope": scope,
        "groups": groups.items(),
        "group_name": groups.get(scope.group_id or 0),
        "has_company": len(scope.members or ()) > 1,
        "puzzle_day": day_among(day, filter(scope.shows, scope.members or ())),
        **results.of_day(scope, day, order, FRIENDS_SHOWN),
    }


def _among_everyone(viewer: Player | None, board: Board, par: int | None) -> dict[str, Any]:
    mine = standings.own_place(board, viewer)
    scores = tallies.spread(board.name)
    size = sum(scores.values())
    return {
        "board": board,
        "mine": mine,
        "size": size,
        "top_percent": mine and size and math.ceil(100 * mine.rank / size),
        "spread": par
        and charts.spread(scores, TOP_SCORE - par, mine.entry.score if mine else None),
    }


@page
def fair(request: HttpRequest) -> HttpResponse:
    query = query_of(request, BoardQuery)
    found = Daily.objects.filter(
        suits=query["suits"], date__lte=query.get("date", datetime.date.max)
    )
    newest = found.select_related("deal").order_by("-date")[: PROOFS_A_PAGE + 1]
    proofs = [DailyProofSerializer(one).data for one in newest]
    context = {
        "proofs": proofs[:PROOFS_A_PAGE],
        "older": proofs[PROOFS_A_PAGE:],
        "suits": query["suits"],
        "suit_counts": SUIT_COUNTS,
    }
    return render(request, "leaderboards/fair.html", context)
