"""Decorators that say who a page is for, and how often."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import names
from accounts.cookies import has_played_here
from accounts.known_devices import known_device
from accounts.models import Player
from spider_site.lib import rate_limits
from spider_site.lib.pages import View, own_path, referring_page


def is_member(request: HttpRequest) -> bool:
    """Whether the request comes from someone who has signed up."""
    return isinstance(request.user, Player) and not request.user.is_guest


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    """Signing in leads back to the page. For a form, that is the page from which it was sent."""
    if request.method != "POST":
        return redirect_to_login(request.get_full_path())
    messages.error(request, _("Nothing was changed, because you are not signed in."))
    return redirect_to_login(referring_page(request) or reverse("table:home"))


def next_page(request: HttpRequest) -> str:
    """Where a form asks to go afterwards."""
    return own_path(request.POST.get("next", "")) or reverse("table:home")


def _only(admits: Callable[[HttpRequest], bool], view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return view(request, *args, **kwargs) if admits(request) else ask_to_sign_in(request)

    return guarded


def members_only(view: View) -> View:
    return _only(is_member, view)


def players_only(view: View) -> View:
    """Members and guests."""
    return _only(lambda request: request.user.is_authenticated, view)


def guests_as_visitors(view: View) -> View:
    """allauth would send a guest away as signed in, or sign them out and so lose their games."""

    @wraps(view)
    def hiding(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if isinstance(request.user, Player) and request.user.is_guest:
            vars(request).update(guest=request.user, user=AnonymousUser())
        return view(request, *args, **kwargs)

    return hiding


def hidden_guest(request: HttpRequest) -> Player | None:
    return getattr(request, "guest", None)


def is_lost(request: HttpRequest) -> bool:
    """Whether this browser's session has died, and nobody has said who is playing now."""
    return has_played_here(request) and not (request.user.is_authenticated or hidden_guest(request))


def sends_mail(view: View) -> View:
    """Explains itself on a site with no mail."""

    @never_cache  # or Back and a second try would count as a repeat of the first
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not settings.MAIL_ENABLED:
            return render(request, "account/no_mail.html")
        return view(request, *args, **kwargs)

    return guarded


def count_mail(request: HttpRequest, address: str) -> None:
    """Keeps anyone from flooding a mailbox."""
    rate_limits.spend("mails", rate_limits.address_of(request))
    rate_limits.spend("mails to this address", address.lower())


def checks_password(view: View) -> View:
    """A form that asks for the current password is another place to guess it."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST":
            count_password_try(request, request.user.get_username())
        return view(request, *args, **kwargs)

    return guarded


def count_password_try(request: HttpRequest, name: str) -> None:
    """A classroom shares an address, so the tight limit is on one name from one address."""
    player = Player.objects.named(name).first()
    if player and (device := known_device(request, player)):
        rate_limits.spend("tries at this password", f"device {device} {player.pk}")
        return
    address, name = rate_limits.address_of(request), names.folded(name)
    rate_limits.spend("sign-ins", address)
    rate_limits.spend("tries at this password", f"{address} {name}")
    rate_limits.spend("sign-ins under this name", name)
