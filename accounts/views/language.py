from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import languages
from accounts.authentication import viewer_of
from accounts.services.players import change_settings
from spider_site.lib.pages import own_path, referring_page
from spider_site.lib.refusals import Refusal


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def language(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _choose(request, request.POST.get("language", ""))
    context = {
        "names": languages.own_names(),
        "choice": languages.choice_of(request),
        "next": referring_page(request) or "",
    }
    return render(request, "accounts/language.html", context)


def _choose(request: HttpRequest, choice: str) -> HttpResponse:
    if not (languages.is_shipped(choice) or choice == languages.FOLLOW_BROWSER):
        raise Refusal(_("This site doesn't speak that language."))
    if viewer := viewer_of(request):
        change_settings(viewer, preferences={languages.PREFERENCE: choice})
    response = redirect(own_path(request.POST.get("next", "")) or "table:home")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        choice,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
