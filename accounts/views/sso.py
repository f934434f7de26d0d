"""Single sign-on. allauth speaks OpenID Connect, and these pages decide who is then signed in."""

import logging
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.openid_connect import views as openid_connect
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_POST
from requests import RequestException

from accounts.access import checks_password, is_member, members_only, next_page
from accounts.authentication import player_of, viewer_of
from accounts.forms import NameForm, PasswordForm
from accounts.models import Player
from accounts.services import signing_in, sso
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Refusal

logger = logging.getLogger(__name__)

PROVIDER_ID = "sso"
NEWCOMER = "sso_newcomer"
"""In the session, from the provider's answer until a name is chosen."""
NEWCOMER_SECONDS = 600


@require_POST
def sign_in(request: HttpRequest) -> HttpResponse:
    return _go_to_provider(request, "login", next_page(request))


@members_only
@checks_password
@sensitive_post_parameters()
@never_cache
def link_page(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    is_linked = bool(sso.links_of(player))
    if not (is_linked or settings.OIDC_URL):
        raise Http404
    if "unlink" in request.POST:
        sso.unlink(player)
        messages.success(request, _("Single sign-on no longer opens this account."))
        return redirect("settings")
    form = PasswordForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        return _go_to_provider(request, "connect", data=player.pk)
    return render(request, "accounts/sso/link.html", {"form": form, "is_linked": is_linked})


def _go_to_provider(
    request: HttpRequest, process: str, next_url: str | None = None, data: int | None = None
) -> HttpResponse:
    with _asking_the_provider(request):
        provider = get_adapter().get_provider(request, PROVIDER_ID)
        url = provider.redirect(request, process, next_url, data)["Location"]
    # Not a redirect, since the Content Security Policy lets no form lead to another site.
    response = render(request, "accounts/sso/leaving.html", {"url": url})
    response["Refresh"] = f"0; url={url}"
    return response


@require_GET
@never_cache
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    """allauth checks the answer, and hands it to `Adapter`."""
    try:
        with _asking_the_provider(request):
            response: HttpResponse = openid_connect.callback(request, provider_id)
            return response
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("settings" if is_member(request) else "account_login")


@contextmanager
def _asking_the_provider(request: HttpRequest) -> Iterator[None]:
    if not settings.OIDC_URL:
        raise Http404
    rate_limits.spend("sign-ins", rate_limits.address_of(request))
    try:
        yield
    except (RequestException, OAuth2Error, KeyError) as error:  # the last if an answer lacks a part
        logger.error("Single sign-on at %s failed: %r", settings.OIDC_URL, error)
        words = _("Single sign-on isn’t working. Try again, or tell the people who run this site.")
        raise Refusal(words) from None


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """Takes over before allauth signs anyone in or up, which would lose a guest's games."""

    def new_user(self, request: HttpRequest, sociallogin: Any) -> Player:
        return Player()  # allauth fills it in, and it is never saved

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> NoReturn:
        token, state = sociallogin.account.extra_data["id_token"], sociallogin.state
        identity = sso.Identity(token["iss"], token["sub"])
        if state["process"] == "connect":
            response = _link(request, identity, state["data"])
        elif is_member(request):  # in another tab, meanwhile
            response = redirect(state["next"])
        elif player := sso.owner_of(identity):
            response = _welcome(request, player, state["next"])
        else:
            request.session[NEWCOMER] = {
                "identity": identity,
                "name": (sociallogin.user.username or sociallogin.user.first_name).split("@")[0],
                "next": state["next"],
                "expiry": time.time() + NEWCOMER_SECONDS,
            }
            response = redirect("sso-sign-up")
        raise ImmediateHttpResponse(response)

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, exception: Exception | None = None, **rest: Any
    ) -> NoReturn:
        if exception:
            raise OAuth2Error(exception)
        if (error := request.GET.get("error")) not in (None, "access_denied"):
            raise OAuth2Error(error[:100])
        raise Refusal(_("Single sign-on was cancelled, or took too long. Please try again."))


def _link(request: HttpRequest, identity: sso.Identity, asker_id: int) -> HttpResponse:
    if request.user.pk != asker_id:
        raise Refusal(_("Nothing was changed, because you are not signed in."))
    sso.link(player_of(request), identity)
    messages.success(request, _("Single sign-on now opens this account."))
    return redirect("settings")


def _welcome(request: HttpRequest, player: Player, next_url: str) -> HttpResponse:
    if not player.is_active:
        raise Refusal(_("This account was closed by the people who run the site."))
    signing_in.sign_in(request, player, viewer_of(request))
    messages.success(request, _("You are signed in as %(name)s.") % {"name": player.shown_name})
    return redirect(next_url)


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    """Asked first, since someone who has an account here should link it and not make another."""
    newcomer = request.session.get(NEWCOMER)
    if not newcomer or time.time() > newcomer["expiry"] or is_member(request):
        return redirect("account_login")
    form = NameForm(request.POST or None, initial={"name": newcomer["name"]})
    if form.is_valid():
        rate_limits.spend("sign-ups", rate_limits.address_of(request))
        name = unicodedata.normalize("NFKC", form.cleaned_data["name"])
        try:
            player = sso.sign_up(sso.Identity(*newcomer["identity"]), name, viewer_of(request))
        except ValidationError as error:
            form.add_error("name", error)
        else:
            del request.session[NEWCOMER]
            return _welcome(request, player, newcomer["next"])
    return render(request, "accounts/sso/sign_up.html", {"form": form})
