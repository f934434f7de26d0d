"""A newcomer says which member they are, the organiser confirms, and the guest may object."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.access import players_only
from accounts.authentication import player_of
from accounts.models import Claim
from accounts.services import signing_in
from accounts.social.selectors import (
    claims_seen_by,
    groups_of,
    member_names,
    organiser_of,
    role_in,
    state_of,
)
from accounts.social.services import claims, friends


@require_http_methods(["GET", "HEAD", "POST"])
@players_only
def choose_page(request: HttpRequest, id: int) -> HttpResponse:
    player = player_of(request)
    group = get_object_or_404(groups_of(player), pk=id)
    if request.method == "POST":
        return redirect(
            claims.ask(player, group, friends.find_player(request.POST.get("name", "")))
        )
    if claim := claims_seen_by(player).filter(newcomer__player=player, guest__group=group).first():
        return redirect(claim)
    names = member_names(group)
    guests = [(each, names.get(each.player_id)) for each in claims.candidates(player, group)]
    return render(request, "accounts/claims/choose.html", {"group": group, "guests": guests})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@players_only
def claim_page(request: HttpRequest, id: int) -> HttpResponse:
    player = player_of(request)
    claim = claims_seen_by(player).filter(pk=id).first()
    if claim is None:  # as Back or a second tab finds it, once it has been settled
        messages.info(request, _("That request is no longer waiting."))
        return redirect("friends")
    if not (role := role_in(claim, player)):
        raise Http404
    group = claim.guest.group
    if request.method != "POST":
        context = {
            "claim": claim,
            "group": group,
            "role": role,
            "state": state_of(claim),
            "name": member_names(group).get(claim.guest.player_id),
            "organiser": organiser_of(group),
        }
        page = "waiting" if role == "newcomer" else "answer"
        return render(request, f"accounts/claims/{page}.html", context)
    if role == "newcomer":
        return _end(request, claim)
    claims.answer(player, claim, agreed="yes" in request.POST)
    return redirect(claim)


def _end(request: HttpRequest, claim: Claim) -> HttpResponse:
    group = claim.guest.group
    if "withdraw" in request.POST:
        claims.withdraw(claim)
    else:
        signing_in.sign_in(request, claims.complete(claim), None)
        messages.success(request, _("Welcome back. Your games and streaks are here."))
        request.session[signing_in.OFFER_TO_KEEP] = True
    return redirect(group)
