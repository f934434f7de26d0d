import uuid
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import ensure_csrf_cookie
from rest_framework import serializers

from accounts.authentication import viewer_of
from game.review.serializers import in_words
from game.review.services import revealed_game
from game.review.views import recording_of
from leaderboards.practice import selectors
from spider_site.lib.pages import live_page, page, query_of


class NextQuery(serializers.Serializer[Any]):
    after = serializers.RegexField(
        r"\A[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}:[0-9]{1,6}\Z",
        default=None,
        error_messages={"invalid": _("Take it from the link to the next page.")},
    )

    def validate_after(self, text: str | None) -> tuple[uuid.UUID, int] | None:
        if text is None:
            return None
        game_id, at = text.split(":")
        return uuid.UUID(game_id), int(at)


@page
@ensure_csrf_cookie
def practice(request: HttpRequest) -> HttpResponse:
    if (viewer := viewer_of(request)) is None:
        return render(request, "leaderboards/no_records.html")
    context = {
        "due": len(selectors.mistakes_due(viewer)),
        "returning": selectors.mistakes_returning(viewer),
        "lost_deals": selectors.deals_that_got_away(viewer),
    }
    return render(request, "practice/practice.html", context)


@page
def next_mistake(request: HttpRequest) -> HttpResponse:
    viewer, after = viewer_of(request), query_of(request, NextQuery)["after"]
    if found := viewer and selectors.next_mistake(viewer, after):
        return redirect("mistake", found.game_id, found.at)
    return redirect("practice")


@live_page
def mistake(request: HttpRequest, game_id: uuid.UUID, at: int) -> HttpResponse:
    """On the review's own practice screen. An old link leads back to the queue."""
    viewer = viewer_of(request)
    found = viewer.mistakes.filter(game=game_id, at=at).first() if viewer else None
    if found is None:
        return redirect("practice")
    recording = recording_of(revealed_game(viewer, game_id), True)
    context = {"recording": recording, "queued": in_words(found.decision)}
    return render(request, "review/analysis.html", context)
