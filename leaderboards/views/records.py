from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from rest_framework import serializers

from accounts.authentication import player_of, viewer_of
from game.deals.models import DAILY_SUITS
from game.engine.cards import SUIT_COUNTS
from game.play.kinds import KINDS, kinds_with
from game.play.serializers import SuitsField
from game.review.selectors import habits_of
from leaderboards.dailies.selectors.own import usual_suits
from leaderboards.export import csv_lines
from leaderboards.models import UNAIDED_WINS
from leaderboards.selectors import milestones, personal
from leaderboards.selectors.insights import insights_of
from leaderboards.selectors.personal import daily_streak
from spider_site.lib import rate_limits
from spider_site.lib.downloads import download
from spider_site.lib.pages import page, query_of

BESTS_SHOWN = 5
WINS_CHARTED = 40
RESULTS_A_PAGE = 30

OUTCOMES = {
    "won": (_("Won"), Q(won=True)),
    "unaided": (_("Won without hints"), UNAIDED_WINS),
    "pure": (_("Pure wins"), Q(pure=True)),
    "lost": (_("Not won"), Q(won=False)),
}
COUNTED_KINDS = [(kind, KINDS[kind].label) for kind in kinds_with("counted")]


class RecordsQuery(serializers.Serializer[Any]):
    suits = SuitsField(required=False)
    relaxed = serializers.BooleanField(required=False)
    sort = serializers.ChoiceField(list(personal.ORDERS))
    kind = serializers.ChoiceField(COUNTED_KINDS, required=False)
    outcome = serializers.ChoiceField(list(OUTCOMES), required=False)
    page = serializers.IntegerField(min_value=1, default=1)


@page
def records(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    query = query_of(request, RecordsQuery, sort="score")
    if viewer is None:
        return render(request, "leaderboards/no_records.html")
    every = personal.records_of(viewer)
    favourite = max(every.values(), key=lambda one: (one.played, one.suits == DAILY_SUITS))
    if not favourite.played:
        return render(request, "leaderboards/no_records.html")
    suits, relaxed = query.get("suits", favourite.suits), query.get("relaxed", favourite.relaxed)
    latest = personal.unaided_wins(viewer, suits, relaxed, "date")[:WINS_CHARTED]
    reached = milestones.milestones_of(viewer)
    context = {
        "record": every[suits, relaxed],
        "by_suits": [every[count, relaxed] for count in SUIT_COUNTS],
        "streak": daily_streak(viewer),
        "sort": query["sort"],
        "bests": personal.unaided_wins(viewer, suits, relaxed, query["sort"])[:BESTS_SHOWN],
        "trend": list(latest.values_list("score", flat=True))[::-1],
        "has_relaxed": relaxed or any(one.played and one.relaxed for one in every.values()),
        "milestones": reached,
        "reached": sum(one.reached_by is not None for one in reached),
    }
    return render(request, "leaderboards/records.html", context)


@page
def insights(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    suits = query_of(request, RecordsQuery, sort="date").get("suits") or usual_suits(viewer)
    if viewer is None:
        return render(request, "leaderboards/no_records.html")
    habits = habits_of(viewer, suits)
    context = {
        "suits": suits,
        "suit_counts": SUIT_COUNTS,
        "insights": insights_of(viewer, suits),
        "habits": habits,
    }
    return render(request, "leaderboards/insights.html", context)


@page
def history(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    query = query_of(request, RecordsQuery, sort="date")
    if viewer is None:
        return render(request, "leaderboards/no_records.html")
    wanted = {name: query[name] for name in ("suits", "relaxed", "kind") if name in query}
    results = viewer.results.filter(**wanted).order_by(*personal.ORDERS[query["sort"]])
    if "outcome" in query:
        results = results.filter(OUTCOMES[query["outcome"]][1])
    context = {
        "query": query,
        "sort": query["sort"],
        "page": Paginator(results, RESULTS_A_PAGE).get_page(query["page"]),
        "suit_counts": SUIT_COUNTS,
        "kinds": COUNTED_KINDS,
        "outcomes": [(name, label) for name, (label, _which) in OUTCOMES.items()],
    }
    return render(request, "leaderboards/history.html", context)


@require_safe
@cache_control(private=True, no_cache=True)
@login_required
def export(request: HttpRequest) -> HttpResponseBase:
    rate_limits.spend("exports", request.user.pk)
    lines = csv_lines(player_of(request))
    return download(lines, "spider-results.csv", "text/csv; charset=utf-8")
