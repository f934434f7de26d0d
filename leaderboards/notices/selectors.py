"""Where a player's messages can go."""

from django.conf import settings

from accounts.devices import devices_of
from accounts.models import Player
from leaderboards.notices.models import PushSubscription, Reminders

OFFERED = "reminder_offered"
"""The preference that a browser sets once it has shown the offer."""


def reminders_of(player: Player) -> Reminders:
    """Unsaved, with everything off, if they have never chosen."""
    return Reminders.objects.filter(pk=player.pk).first() or Reminders(player=player)


def mail_address(player: Player) -> str | None:
    """Only one that they have confirmed."""
    if settings.MAIL_ENABLED and player.email:
        return player.email if Player.objects.confirmed_at(player.email).contains(player) else None
    return None


def live_subscriptions(player: Player) -> list[PushSubscription]:
    """Those whose device is still signed in, however the others came to be signed out."""
    found = list(player.push_subscriptions.order_by("pk"))
    signed_in = {device.session_key for device in devices_of(player)} if found else set()
    if any(one.credential not in signed_in for one in found):
        signed_in.update(player.tokens.values_list("digest", flat=True))
    return [one for one in found if one.credential in signed_in]


def is_due_an_offer(player: Player) -> bool:
    """Once, after a second daily."""
    if player.preferences.get(OFFERED) or Reminders.objects.filter(pk=player.pk).exists():
        return False
    dailies = player.results.filter(date__isnull=False).values("date", "suits").distinct()
    return len(dailies[:2]) == 2
