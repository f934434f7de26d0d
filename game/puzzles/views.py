from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page

from accounts.authentication import viewer_of, viewer_or_visitor
from accounts.social.selectors import blocked_ids, companion_ids
from game.puzzles import selectors
from game.puzzles.ideas import Idea
from game.puzzles.lessons import CRAFT, LESSONS, RULES
from spider_site.lib.pages import page


@page
def puzzles(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    company = {viewer.pk, *companion_ids(viewer)} - blocked_ids(viewer) if viewer else set()
    ideas = selectors.progress_by_idea(viewer)
    context = {
        "rating": viewer and round(selectors.strength_of(viewer).mu),
        "ideas": ideas,
        "tried": sum(each.tried for each in ideas),
        "solved": sum(each.solved for each in ideas),
        "puzzle_day": selectors.day_among(viewer_or_visitor(request).today(), company),
    }
    return render(request, "puzzles/puzzles.html", context)


@page
def lessons(request: HttpRequest) -> HttpResponse:
    finished = selectors.finished_lessons(viewer_of(request))
    context = {
        "rules": RULES.items(),
        "craft": CRAFT.items(),
        "finished": finished,
        "next": next((slug for slug in LESSONS if slug not in finished), None),
    }
    return render(request, "puzzles/lessons.html", context)


@gzip_page
@page
@ensure_csrf_cookie
def table(
    request: HttpRequest, number: int | None = None, slug: str | None = None, offline: bool = False
) -> HttpResponse:
    """The script reads from the address what is meant. The `offline` copy names no player."""
    if number is not None:
        selectors.puzzle_or_404(number)
    if slug is not None and slug not in LESSONS:
        raise Http404("There is no such lesson.")
    config = {
        "lessons": [{"slug": name, **lesson.fields()} for name, lesson in LESSONS.items()],
        "rules": len(RULES),
        "ideas": dict(Idea.choices),
    }
    nobody = {"user": AnonymousUser(), "messages": (), "cached": True} if offline else {}
    return render(request, "puzzles/table.html", {"config": config, "slug": slug, **nobody})
