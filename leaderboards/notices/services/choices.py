"""What a player asks to be sent, and to which devices."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.utils import translation

from accounts.models import Player, Session, Token
from accounts.services.players import lock_player, lock_players, lock_signed_in
from leaderboards.notices.models import PushSubscription, Reminders, Topic
from leaderboards.notices.selectors import live_subscriptions, mail_address, reminders_of
from leaderboards.notices.services.planning import SCHEDULED, plan_again


@transaction.atomic
def choose(player: Player, origin: str, **changes: Any) -> Reminders:
    """Someone who first asks without naming a way, and has no device to push to, gets mail."""
    player = lock_player(player)
    reminders = reminders_of(player)
    if not reminders.origin:
        reminders.by_mail = bool(mail_address(player)) and not live_subscriptions(player)
    reminders.origin, reminders.language = origin.removesuffix("/"), translation.get_language()
    return _save(player, reminders, changes)


@transaction.atomic
def stop(reminders: Reminders, topic: Topic) -> None:
    off: dict[str, Any] = {"daily_at": None} if topic == Topic.DAILY else {topic.value: False}
    for player in lock_players(reminders.player):
        _save(player, reminders_of(player), off)


def _save(player: Player, reminders: Reminders, changes: dict[str, Any]) -> Reminders:
    schedule = (reminders.daily_at, reminders.week)
    for field, value in changes.items():
        setattr(reminders, field, value)
    reminders.save()
    if schedule != (reminders.daily_at, reminders.week):
        plan_again(player, reminders)
    return reminders


@transaction.atomic
def subscribe(player: Player, credential: str, endpoint: str, keys: dict[str, str]) -> None:
    """A device has one subscription, and a browser's is that of whoever asked last."""
    player = lock_signed_in(player)
    others = [one.pk for one in live_subscriptions(player) if one.credential != credential]
    player.push_subscriptions.exclude(pk__in=others).delete()
    PushSubscription.objects.bulk_create(
        [PushSubscription(player=player, credential=credential, endpoint=endpoint, **keys)],
        update_conflicts=True,
        unique_fields=["endpoint"],
        update_fields=["player", "credential", "p256dh", "auth", "created_at"],
    )


def unsubscribe(player: Player, credential: str) -> None:
    player.push_subscriptions.filter(credential=credential).delete()


def forget_device(request: HttpRequest, user: Player | None, **kwargs: Any) -> None:
    """On signing out."""
    if user and user.pk:
        unsubscribe(user, request.session.session_key or "")


def forget_ended_devices() -> None:
    """Those that another device signed out, or whose session or token has gone."""
    signed_out = PushSubscription.objects.exclude(
        Exists(Session.objects.filter(pk=OuterRef("credential")))
    )
    signed_out.exclude(Exists(Token.objects.filter(digest=OuterRef("credential")))).delete()


def keep_device(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    """Signing up, or a new password, gives the same browser another session."""
    before, now = request.COOKIES.get(settings.SESSION_COOKIE_NAME), request.session
    own = user.push_subscriptions.filter(credential=before or "")
    if before and before.isalnum() and own.exists():
        if now.session_key is None:
            now.save()
        own.update(credential=now.session_key)


def move_choices(guest: Player, player: Player) -> None:
    """Whatever either had asked for stays on."""
    guest.push_subscriptions.update(player=player)
    if not (brought := Reminders.objects.filter(pk=guest.pk).first()):
        return
    own = reminders_of(player)
    own.origin, own.language = own.origin or brought.origin, own.language or brought.language
    own.daily_at = own.daily_at or brought.daily_at
    own.week |= brought.week
    own.news |= brought.news
    # The links in what the guest was sent go on working, unless the account has its own.
    if not Reminders.objects.filter(pk=player.pk).exists():
        own.stop_key = brought.stop_key
    brought.delete()
    own.save()
    player.messages.filter(sent_at=None, kind__in=SCHEDULED).delete()
    for message in guest.messages.exclude(sent_at=None):
        player.messages.get_or_create(
            kind=message.kind, date=message.date, defaults={"sent_at": message.sent_at}
        )
    plan_again(player, own)


def export_choices(player: Player) -> dict[str, Any]:
    """Without a subscription's keys, which are the browser's."""
    fields = ("daily_at", "week", "news", "by_mail", "language")
    sent = player.messages.exclude(sent_at=None).order_by("sent_at")
    return {
        "reminders": Reminders.objects.filter(pk=player.pk).values(*fields).first(),
        "push_subscriptions": list(
            player.push_subscriptions.order_by("pk").values("endpoint", "created_at")
        ),
        "messages_sent": list(sent.values("kind", "sent_at")),
    }
