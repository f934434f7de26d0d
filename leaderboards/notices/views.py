from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.access import players_only
from accounts.authentication import player_of
from leaderboards.notices.models import Reminders, Topic
from leaderboards.notices.selectors import live_subscriptions, mail_address, reminders_of
from leaderboards.notices.serializers import RemindersForm
from leaderboards.notices.services import choices
from spider_site.lib.pages import own_path
from spider_site.lib.refusals import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
@players_only
def reminders(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _choose(request)
    player = player_of(request)
    devices = [one.credential for one in live_subscriptions(player)]
    context = {
        "chosen": reminders_of(player),
        "address": mail_address(player),
        "pushes_here": request.session.session_key in devices,
        "mail_enabled": settings.MAIL_ENABLED,
        "has_devices": bool(devices),
    }
    return render(request, "notices/reminders.html", context)


def _choose(request: HttpRequest) -> HttpResponse:
    player, form = player_of(request), RemindersForm(data=request.POST)
    if not form.is_valid():
        raise Refusal(next(iter(form.errors.values()))[0])
    choices.choose(player, request.build_absolute_uri("/"), **form.validated_data)
    if "here" not in request.POST:
        choices.unsubscribe(player, request.session.session_key or "")
    messages.success(request, _("Your reminders are saved."))
    return redirect(own_path(request.POST.get("next", "")) or "reminders")


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def stop(request: HttpRequest, key: str, topic: str) -> HttpResponse:
    """The key is all that it needs. Opening it stops nothing, since mail scanners open links."""
    if topic not in list(Topic):
        raise Http404
    chosen = get_object_or_404(Reminders, stop_key=key)
    if request.method == "POST":
        choices.stop(chosen, Topic(topic))
    is_on = request.method != "POST" and chosen.wants(Topic(topic))
    return render(request, "notices/stop.html", {"topic": topic, "is_on": is_on})
