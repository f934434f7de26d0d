"""Today: what to play now, and how the others did. An earlier date has the same page."""

import datetime
import math
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.authentication import viewer_of, viewer_or_visitor
from accounts.models import Player
from accounts.social.selectors import notices_for
from game.deals.models import DAILY_SUITS, Daily
from game.deals.selectors import current_dates
from game.engine.cards import SUIT_COUNTS
from game.play.days import still_counts
from game.play.selectors import knows_deal
from game.puzzles.selectors import day_among
from leaderboards.boards import scopes, standings, tallies
from leaderboards.boards.definitions import DAILY
from leaderboards.boards.keys import TOP_SCORE
from leaderboards.boards.measures import Board
from leaderboards.dailies.lists import ListQuery, leading, seconds_to_refresh
from leaderboards.dailies.selectors import months, own
from leaderboards.dailies.selectors.away import while_away
from leaderboards.dailies.selectors.day import day_of
from leaderboards.models import Emoji
from leaderboards.selectors.personal import Streak, daily_streak
from leaderboards.serializers import BoardQuery
from leaderboards.sharing.text import share_text
from spider_site.lib.pages import page, query_of
from spider_site.lib.serializing import validated

ABSENT_SHOWN = 8
FEWEST_WINS_CHARTED = 10


@page
@ensure_csrf_cookie
def today(request: HttpRequest, date: str | None = None) -> HttpResponse:
    viewer, local = viewer_of(request), viewer_or_visitor(request)
    present = local.today()
    day = validated(BoardQuery, {"date": date})["date"] if date else present
    dealt = {one.suits: one for one in Daily.objects.select_related("deal").filter(date=day)}
    # A current date's deal may be a moment away. An old date may have had only the main one.
    offered = SUIT_COUNTS if day in current_dates() else sorted(dealt)
    if day > current_dates()[-1] or not offered:
        raise Http404("There is no daily deal for this date.")
    suits = query_of(request, BoardQuery, suits=own.usual_suits(viewer))["suits"]
    suits = suits if suits in offered else DAILY_SUITS

    month = own.own_month(viewer, day)
    mine = month.day(day, suits)
    relaxed = query_of(request, BoardQuery, relaxed=mine.relaxed)["relaxed"]
    streak = daily_streak(viewer) if viewer else Streak(0, 0)
    deal = dealt[suits].deal if suits in dealt else None
    context: dict[str, Any] = {
        "date": day,
        "today": present,
        "time_zone": local.time_zone,
        "suits": suits,
        "choices": [(count, month.day(day, count)) for count in offered],
        "daily": dealt.get(suits),
        "closed": day < current_dates()[0],
        "counts": still_counts(viewer, day, suits) if viewer else day >= present,
        "own": mine,
        "spoilt": bool(viewer and deal and not mine.tried and knows_deal(viewer, deal)),
        "streak": streak,
        "share_text": mine.best and share_text(request, mine.best, streak.current),
        "month": months.month_of(month, day, present, suits),
        **_among_company(request, local, day),
        **_among_everyone(viewer, DAILY.board(day, relaxed, suits), deal.par if deal else None),
    }
    if viewer and day == present:
        context["waiting"] = notices_for(viewer)
        context["nudged"] = _nudged_today(viewer) if context["absent"] else ()
    return render(request, "dailies/today.html", context)


def _among_company(request: HttpRequest, local: Player, date: datetime.date) -> dict[str, Any]:
    company = scopes.company_of(viewer_of(request))
    day = day_of(company, date)
    everyone = query_of(request, ListQuery)["all"]
    absent = day.absent if everyone else day.absent[:ABSENT_SHOWN]
    rows = leading(day.rows, everyone)
    return {
        "has_company": len(company.members or ()) > 1,
        "rows": rows,
        "absent": absent,
        "left_out": len(day.rows) + len(day.absent) - len(rows) - len(absent),
        "away": date == local.today() and while_away(company, date),
        "emojis": list(Emoji),
        "puzzle_day": day_among(date, filter(company.shows, company.members or ())),
        "refresh_in": seconds_to_refresh(local, day.games),
    }


def _nudged_today(viewer: Player) -> set[int]:
    """Each by their own date."""
    sent = viewer.nudges_sent.select_related("player")
    return {one.player_id for one in sent if one.date == one.player.today()}


def _among_everyone(viewer: Player | None, board: Board, par: int | None) -> dict[str, Any]:
    place = standings.own_place(board, viewer)
    scores = tallies.spread(board.name)
    size = sum(scores.values())
    context: dict[str, Any] = {"board": board, "place": place, "size": size}
    if par and size >= FEWEST_WINS_CHARTED:
        context["top_percent"] = place and math.ceil(100 * place.rank / size)
        context["spread"] = {
            "scores": sorted(scores.items()),
            "par": TOP_SCORE - par,
            "mine": place and place.entry.score,
        }
    return context
