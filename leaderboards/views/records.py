from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from rest_framework import serializers

from accounts.authentication import player_of, viewer_of
from game.engine.cards import SUIT_COUNTS
from game.play.kinds import KINDS, kinds_with
from game.play.serializers import SuitsField
from game.review.models import Summary
from leaderboards.export import csv_lines
from leaderboards.models import UNAIDED_WINS
from leaderboards.practice.selectors import mistakes_due
from leaderboards.selectors import milestones, personal
from leaderboards.selectors.personal import Only, daily_streak
from leaderboards.selectors.progress import Span, progress_of
from leaderboards.trends import FEWEST_JUDGED
from leaderboards.views.charts import charts_of
from spider_site.lib import rate_limits
from spider_site.lib.downloads import download
from spider_site.lib.pages import page, query_of

BESTS_SHOWN = 5
FAULTS_SHOWN = 4
RESULTS_A_PAGE = 30

OUTCOMES = {
    "won": (_("Won"), Q(won=True)),
    "unaided": (_("Won without hints"), UNAIDED_WINS),
    "pure": (_("Pure wins"), Q(pure=True)),
    "lost": (_("Not won"), Q(won=False)),
}
# Not a join, which counting the history's pages would have to make too.
ACCURACY = Subquery(Summary.objects.filter(game=OuterRef("game")).values("accuracy"))
COUNTED_KINDS = [(kind, KINDS[kind].label) for kind in kinds_with("counted")]


class RecordsQuery(serializers.Serializer[Any]):
    suits = SuitsField(required=False)
    relaxed = serializers.BooleanField(required=False)
    only = serializers.ChoiceField(Only.values, default=Only.ALL.value)
    span = serializers.ChoiceField(Span.values, default=Span.HUNDRED.value)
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
    only, span = Only(query["only"]), Span(query["span"])
    every = personal.records_of(viewer, only)
    finished = viewer.results.filter(only.condition).annotate(accuracy=ACCURACY)
    last = finished.order_by(*personal.ORDERS["date"]).first()
    # It opens on whatever was played last.
    usual = last or max(every.values(), key=lambda one: one.played)
    if only == Only.ALL and not any(one.played for one in every.values()):
        return render(request, "leaderboards/no_records.html")
    suits, relaxed = query.get("suits", usual.suits), query.get("relaxed", usual.relaxed)
    bests = personal.unaided_wins(viewer, suits, relaxed, query["sort"]).filter(only.condition)
    progress = progress_of(viewer, suits, relaxed, only, span)
    goals = milestones.milestones_of(viewer)
    context = {
        "only": only,
        "choices": personal.choices_of(viewer, only),
        "record": every[suits, relaxed],
        "by_suits": [every[count, relaxed] for count in SUIT_COUNTS],
        "streak": daily_streak(viewer),
        "last": last,
        "sort": query["sort"],
        "bests": bests[:BESTS_SHOWN],
        "span": span,
        "spans": list(Span) if every[suits, relaxed].played >= FEWEST_JUDGED else [],
        "progress": progress,
        "charts": list(charts_of(progress, viewer.time_zone)),
        "costs": progress.costs[:FAULTS_SHOWN],
        "total_cost": sum(points for _fault, points in progress.costs),
        "mistakes": len(mistakes_due(viewer)),
        "milestones": goals,
        "reached": sum(row.reached_at is not None for _goal, row in goals),
    }
    return render(request, "leaderboards/records.html", context)


@page
def history(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    query = query_of(request, RecordsQuery, sort="date")
    if viewer is None:
        return render(request, "leaderboards/no_records.html")
    wanted = {name: query[name] for name in ("suits", "relaxed", "kind") if name in query}
    only = Only(query["only"])
    results = viewer.results.filter(only.condition, **wanted).annotate(accuracy=ACCURACY)
    results = results.order_by(*personal.ORDERS[query["sort"]])
    if "outcome" in query:
        results = results.filter(OUTCOMES[query["outcome"]][1])
    context = {
        "query": query,
        "only": only,
        "choices": personal.choices_of(viewer, only),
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
