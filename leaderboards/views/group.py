"""A group's home: the day's results, the league and its past champions."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.access import players_only
from accounts.authentication import player_of
from accounts.social.selectors import groups_of
from accounts.social.views.groups import members_page
from game.deals.selectors import current_dates
from game.engine.cards import SUIT_COUNTS
from leaderboards.boards import league, scopes, standings
from leaderboards.boards.definitions import league_board
from leaderboards.selectors import dailies, groups
from leaderboards.serializers import BoardQuery
from leaderboards.services.groups import choose_league_suits
from leaderboards.streaks import DAY
from leaderboards.views import results
from spider_site.lib.pages import page, query_of
from spider_site.lib.refusals import Refusal

RESULTS_SHOWN = 12
LEAGUE_SHOWN = 10


@players_only
def home(request: HttpRequest, id: int) -> HttpResponse:
    if request.method != "POST":
        return _home(request, id=id)
    if request.POST.get("action") != "league":
        return members_page(request, id)
    player = player_of(request)
    group = get_object_or_404(groups_of(player), pk=id)
    suits = {str(count): count for count in SUIT_COUNTS}.get(request.POST.get("suits", ""))
    if suits is None:
        raise Refusal(_("A league has 1, 2 or 4 suits."))
    choose_league_suits(player, group, suits)
    return redirect(group)


@page
@ensure_csrf_cookie
def _home(request: HttpRequest, id: int) -> HttpResponse:
    player = player_of(request)
    group = get_object_or_404(groups_of(player), pk=id)
    scope = scopes.resolve(f"group:{id}", player)
    today = player.today()
    date = query_of(request, BoardQuery).get("date", today)
    terms = league.terms_of(scope)
    board, main = league_board(terms, date), terms.suits(date)
    table = standings.read(board, scope, length=LEAGUE_SHOWN)
    own = dailies.own_between(player, date, date)
    is_new = (scope.members or {})[player.pk].joined == timezone.now().date()
    context = {
        "ask_name": not player.display_name and (player.is_guest or is_new),
        "group": group,
        "scope": scope,
        "size": len(scope.members or ()),
        "organising": next(iter(scope.members or ())) == player.pk,
        "link": request.build_absolute_uri(reverse("join-group", args=[group.invite_key])),
        "date": date,
        "today": today,
        "earlier": date - DAY,
        # A member may be a date ahead.
        "later": date + DAY if date < current_dates()[-1] else None,
        "suits": main,
        "choices": [(count, own.day(date, count)) for count in SUIT_COUNTS],
        "board": board,
        "league": replace(table, around_me=[row for row in table.around_me if row.mine]),
        "champions": groups.past_champions(group, scope, terms),
        **results.of_day(
            scope, date, sorted(SUIT_COUNTS, key=lambda count: count != main), RESULTS_SHOWN
        ),
    }
    return render(request, "leaderboards/group.html", context)
