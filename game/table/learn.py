"""The pages that teach the game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

FIRST_PAGE = "rules"
TITLES = {
    FIRST_PAGE: _("How to play"),
    "scoring": _("Scoring"),
    "suits": _("Suits"),
    "strategy": _("Strategy"),
    "questions": _("Questions"),
    "history": _("History"),
    "credits": _("Credits"),
}


@require_safe
def page(request: HttpRequest, slug: str = FIRST_PAGE) -> HttpResponse:
    if slug not in TITLES:
        raise Http404
    context = {"title": TITLES[slug], "articles": _articles(slug)}
    return render(request, f"table/learn/{slug}.html", context)


def _articles(current: str) -> list[dict[str, object]]:
    return [
        {
            "url": reverse("table:learn", args=[] if slug == FIRST_PAGE else [slug]),
            "title": title,
            "current": slug == current,
        }
        for slug, title in TITLES.items()
    ]
