import datetime
import math
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.authentication import viewer_of, viewer_or_visitor
from accounts.models import Player
from accounts.social.selectors import group_names
from game.deals.models import Daily, closing_time
from game.deals.selectors import current_dates
from leaderboards.boards import scopes, standings, tallies
from leaderboards.boards.definitions import DAILY
from leaderboards.boards.keys import TOP_SCORE
from leaderboards.selectors import dailies, months
from leaderboards.selectors.personal import Streak, daily_streak
from leaderboards.serializers import BoardQuery, DailyProofSerializer
from leaderboards.views import charts, sharing
from spider_site.lib.pages import page, query_of
from spider_site.lib.serializing import validated

# With more, a phone shows the viewer's rank and calendar only after screens of scrolling.
FRIENDS_SHOWN = 10
PROOFS_A_PAGE = 21


@page
@ensure_csrf_cookie
def daily(request: HttpRequest, date: str | None = None) -> HttpResponse:
    viewer = viewer_of(request)
    local = viewer_or_visitor(request)
    today = local.today()
    day = validated(BoardQuery, {"date": date})["date"] if date else today
    dealt = Daily.objects.select_related("deal").filter(date=day).first()
    if day > current_dates()[-1] or (dealt is None and day < current_dates()[0]):
        raise Http404("There is no daily deal for this date.")

    own_month = dailies.own_month(viewer, day)
    own = own_month.day(day)
    relaxed = query_of(request, BoardQuery, relaxed=own.relaxed)["relaxed"]
    streak = daily_streak(viewer) if viewer else Streak(0, 0)
    par = dealt.deal.par if dealt else None
    context: dict[str, Any] = {
        "date": day,
        "today": today,
        "daily": dealt and DailyProofSerializer(dealt).data,
        "closed": timezone.now() >= closing_time(day),
        "par": par,
        "grade": dealt and dealt.deal.get_grade_display(),
        "own": own,
        "relaxed": relaxed,
        "streak": streak,
        "seconds_left": dailies.seconds_to_next_deal(local),
        "time_zone": local.time_zone,
        "groups": group_names(viewer).items(),
        "month": months.month_of(own_month, day, today),
        **_scores(viewer, day, relaxed, par),
    }
    if context["closed"] or own.win:
        context["watchable"] = context["friends"].game_ids
    if own.win and par:
        link = request.build_absolute_uri(reverse("shared-result", args=[own.win.game_id]))
        text = sharing.as_text(own.win, par, streak.current if day == today else 0)
        context["share_text"] = f"{text}\n{link}"
    return render(request, "leaderboards/daily.html", context)


def _scores(
    viewer: Player | None, day: datetime.date, relaxed: bool, par: int | None
) -> dict[str, Any]:
    board = DAILY.board(day, relaxed)
    circle = scopes.resolve(scopes.FRIENDS, viewer)
    mine = standings.own_place(board, viewer)
    scores = tallies.spread(board.name)
    size = sum(scores.values())
    return {
        "friends": standings.read(board, circle, length=FRIENDS_SHOWN),
        "board": board,
        "has_friends": len(circle.members or ()) > 1,
        "unplaced": dailies.off_the_board(circle, day, relaxed),
        "mine": mine,
        "size": size,
        "top_percent": mine and size and math.ceil(100 * mine.rank / size),
        "spread": par
        and charts.spread(scores, TOP_SCORE - par, mine.entry.score if mine else None),
    }


@page
def fair(request: HttpRequest) -> HttpResponse:
    newest = query_of(request, BoardQuery).get("date", datetime.date.max)
    found = Daily.objects.select_related("deal").filter(date__lte=newest).order_by("-date")
    proofs = [DailyProofSerializer(one).data for one in found[: PROOFS_A_PAGE + 1]]
    context = {"proofs": proofs[:PROOFS_A_PAGE], "older": proofs[PROOFS_A_PAGE:]}
    return render(request, "leaderboards/fair.html", context)
