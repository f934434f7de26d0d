"""A second device joins by a code: the first shows it, the second asks, the first confirms."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import is_member, players_only
from accounts.authentication import player_of, viewer_of
from accounts.devices import agent_of, device_id, device_name, devices_of
from accounts.models import DeviceLink
from accounts.services import devices, signing_in
from accounts.services.devices import Stage
from spider_site.lib import rate_limits
from spider_site.lib.pages import own_path

ASKED_KEY = "device_link"
"""In the second device's session: the link by which it has asked to join."""
NEXT_KEY = "device_link_next"

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")

# On the first device


@require_POST
@players_only
def new_code(request: HttpRequest) -> HttpResponse:
    return redirect("device-code", devices.show_code(player_of(request), device_id(request)))


@never_cache
@players_only
def code_page(request: HttpRequest, code: str) -> HttpResponse:
    link = devices.with_code(code).filter(shown_on=device_id(request)).first()
    if request.method == "POST":
        if link:
            devices.answer(link, allowed="allow" in request.POST)
        return redirect("device-code", code)
    context = _context(link)
    if context["stage"] == Stage.SHOWN:
        address = request.build_absolute_uri(reverse("link"))
        context |= {
            "code": f"{code[:4]} {code[4:]}",
            "code_link": f"{address}?code={code}",
            "address": address,
            "is_loopback": split_domain_port(request.get_host())[0] in LOOPBACK,
        }
    return render(request, "accounts/devices/code.html", context)


@require_POST
@players_only
def sign_out(request: HttpRequest, id: str) -> HttpResponse:
    # Not this one: a guest would have no way back to their games.
    for device in devices_of(player_of(request)):
        if device.id == id != device_id(request):
            devices.sign_out(device)
            messages.success(request, _("%(device)s is signed out.") % {"device": device.name})
    return redirect("settings")


# On the second device


@never_cache
def link_page(request: HttpRequest) -> HttpResponse:
    """Opening a code's address spends nothing, since chat programs and scanners open them too."""
    typed = request.GET.get("code", "")[:40]
    if not typed:
        return render(request, "accounts/devices/link.html")
    rate_limits.spend("tries at a device code", rate_limits.address_of(request))
    code = devices.digits_of(typed)
    link = devices.with_code(code).first()
    if link and link.pk == request.session.get(ASKED_KEY):
        return redirect("link-waiting")

    if len(code) != devices.CODE_DIGITS:
        fault = _("A code has %(count)d digits.") % {"count": devices.CODE_DIGITS}
    elif link is None or devices.stage_of(link) != Stage.SHOWN:
        fault = _("That code is mistyped, used or too old. Check it, or show a new one.")
    elif link.player == request.user:
        fault = _("That code is your own. Use it on the device that you want to add.")
    elif is_member(request):
        fault = _("This device is signed in as %(name)s. Sign out first, and then use the code.")
        fault %= {"name": request.user}
    elif request.method != "POST":
        return render(request, "accounts/devices/offer.html", {"link": link})
    elif devices.ask(link, agent_of(request)):
        request.session[ASKED_KEY] = link.pk
        request.session[NEXT_KEY] = own_path(request.GET.get("next", ""))
        return redirect("link-waiting")
    else:
        fault = _("Another device has just used that code. Show a new one.")
    return render(request, "accounts/devices/link.html", {"typed": typed, "fault": fault})


@never_cache
def waiting_page(request: HttpRequest) -> HttpResponse:
    if ASKED_KEY not in request.session or is_member(request):
        return redirect("link")
    link = DeviceLink.objects.filter(pk=request.session[ASKED_KEY]).first()
    if request.method != "POST":
        return render(request, "accounts/devices/waiting.html", _context(link))
    if "cancel" in request.POST:
        del request.session[ASKED_KEY]
        if link:
            devices.drop(link)
        return redirect("link")
    if not (link and link.stage == Stage.ALLOWED and devices.join(link)):
        return redirect("link-waiting")
    del request.session[ASKED_KEY]
    destination = request.session.pop(NEXT_KEY, None) or "table:home"
    signing_in.sign_in(request, link.player, viewer_of(request))
    messages.success(request, _("This device has joined. Your games and streaks are here too."))
    return redirect(destination)


@never_cache
def sign_in_link_page(request: HttpRequest, secret: str) -> HttpResponse:
    """An operator's link. Opening it spends nothing: that takes the button."""
    link = devices.open_sign_in_link(secret)
    if link and request.method == "POST" and not is_member(request):
        if devices.spend_sign_in_link(link):
            signing_in.sign_in(request, link.player, viewer_of(request))
            words = _("You are signed in as %(name)s.")
            messages.success(request, words % {"name": link.player.shown_name})
            # That is where they can add a way in, so as not to be lost again.
            return redirect("settings")
        link = None
    template = "accounts/devices/sign_in_link.html"
    return render(request, template, {"link": link}, status=200 if link else 404)


def _context(link: DeviceLink | None) -> dict[str, object]:
    return {
        "link": link,
        "stage": devices.stage_of(link),
        "asker": device_name(link.asker if link else []),
        "minutes": devices.CODE_MINUTES,
    }
