"""Which language a request is answered in. docs/languages.md has the order."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware import locale
from django.utils import translation

from accounts.authentication import viewer_of
from accounts.models import Player
from accounts.services.players import change_settings
from spider_site.lib.refusals import Refusal

PREFERENCE = "language"
FOLLOW_BROWSER = "browser"


def own_names() -> dict[str, str]:
    names = {}
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            names[code] = translation.pgettext("the name of your language, in itself", "English")
    return names


def is_shipped(code: object) -> bool:
    return any(code == shipped for shipped, _name in settings.LANGUAGES)


def language_of_link(request: HttpRequest) -> str:
    """A link's preview is read by those it was sent to, whatever its fetcher asks for."""
    named = request.GET.get(PREFERENCE)
    return str(named) if is_shipped(named) else translation.get_language()


def link_query() -> dict[str, str]:
    """What a link that is passed on carries for `language_of_link`."""
    language = translation.get_language()
    return {} if language == settings.LANGUAGE_CODE else {PREFERENCE: language}


def choice_of(request: HttpRequest) -> str:
    """What was chosen in the menu: by the account, or else on this device."""
    viewer = viewer_of(request)
    on_device = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    choice = viewer.preferences.get(PREFERENCE, on_device) if viewer else on_device
    return str(choice) if is_shipped(choice) else FOLLOW_BROWSER


def follow_player(request: HttpRequest) -> None:
    """After signing in or out. A message is worded in this request, and read on the next page."""
    if accepted := request.headers.get("Accept-Language"):
        choice = choice_of(request)
        translation.activate(_best_of(accepted) if choice == FOLLOW_BROWSER else choice)


def adopt_choice(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    """A visitor's choice goes with them into an account that has made none."""
    on_device = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    if is_shipped(on_device) and PREFERENCE not in user.preferences:
        with suppress(Refusal):  # its preferences are full, and the cookie still serves
            change_settings(user, preferences={PREFERENCE: on_device})


class LocaleMiddleware(locale.LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        accepted = request.headers.get("Accept-Language")
        if accepted is None:
            # A program, or a chat that previews a link in the language of whoever shared it.
            named = request.GET.get(PREFERENCE, request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))
            translation.activate(str(named) if is_shipped(named) else settings.LANGUAGE_CODE)
            return
        # First, so that the words are right if the database fails when it is asked.
        translation.activate(_best_of(accepted))
        if (choice := choice_of(request)) != FOLLOW_BROWSER:
            translation.activate(choice)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        response = super().process_response(request, response)
        translation.deactivate()  # The thread's next request may be refused before it gets here.
        return response


def _best_of(accepted: str) -> str:
    """Django would put the device's cookie before an account's choice to follow the browser."""
    cookieless = HttpRequest()
    cookieless.META["HTTP_ACCEPT_LANGUAGE"] = accepted
    return translation.get_language_from_request(cookieless)
