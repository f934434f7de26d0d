"""Sends a player's messages that are due, if they are still true and still polite.

A message is marked as sent, and committed, before it leaves. So a worker that is killed may lose
the few that it holds, but none is sent twice.
"""

import datetime
from collections.abc import Iterator
from functools import partial
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.languages import PREFERENCE, is_shipped
from accounts.models import Player
from accounts.services.players import lock_players
from accounts.social.selectors import notices_for
from leaderboards.dailies.selectors.notices import reminder
from leaderboards.notices import hours
from leaderboards.notices.channels import mail, push
from leaderboards.notices.channels.senders import Job, NotSent
from leaderboards.notices.models import Message, PushSubscription, Reminders, Topic
from leaderboards.notices.selectors import live_subscriptions, mail_address
from leaderboards.notices.services.planning import SCHEDULED, plan_next
from spider_site.lib.notices import Notice, NoticeKind
from spider_site.lib.steps import step

MOST_A_DAY = 3
AWAY_FOR = datetime.timedelta(days=7)
LONGEST_TEXT = 500  # at four bytes each, well within the 4,096 that every push service takes
MAIL = "mail"


def readers_due() -> list[int]:
    """Mail is slow, so its readers come last."""
    due = Message.objects.filter(due_at__lte=timezone.now())
    in_order = due.order_by("player__reminders__by_mail", "due_at")
    return list(dict.fromkeys(in_order.values_list("player", flat=True)))


def take_messages(player_id: int, push_key: str) -> list[Job]:
    """Marks what is due as sent, and returns the jobs that will send it."""
    with step():
        # Another worker may have this player, or a request, in which case the next sweep will.
        unlocked = Player.objects.select_for_update(no_key=True, skip_locked=True)
        if not (player := unlocked.filter(pk=player_id).first()):
            return []
        now, jobs = timezone.now(), list[Job]()
        reminders = Reminders.objects.get(pk=player_id)
        today = hours.local_now(player.time_zone).date()
        known = list(player.messages.filter(Q(due_at__lte=now) | Q(date=today)).order_by("pk"))
        with translation.override(_language(player, reminders)):
            for message in known:
                if message.due_at and message.due_at <= now:
                    jobs += _take(player, reminders, message, known, push_key)
        return jobs


def _take(
    player: Player, reminders: Reminders, message: Message, known: list[Message], push_key: str
) -> list[Job]:
    now = timezone.now()
    earliest, until = _window(player, reminders, message)
    if now < earliest:  # the player has moved west
        message.due_at = earliest
        message.save()
        return []
    if message.kind in SCHEDULED:
        plan_next(player, reminders, message.kind, message.date)
    jobs = []
    if (
        now < until
        and _is_welcome(player, reminders, message, known)
        and (notice := _notice(player, message.kind))
    ):
        jobs = list(_jobs(player, reminders, message, notice, until, push_key))
    message.due_at, message.refused_by = None, []
    message.sent_at = message.sent_at or (now if jobs else None)
    if message.sent_at:
        message.save()
    else:
        message.delete()  # so that later news of its kind can have the day's place
    return jobs


def _language(player: Player, reminders: Reminders) -> str:
    chosen = player.preferences.get(PREFERENCE)
    return str(chosen) if is_shipped(chosen) else reminders.language


def _window(
    player: Player, reminders: Reminders, message: Message
) -> tuple[datetime.datetime, datetime.datetime]:
    """Between these it may arrive."""
    at = partial(hours.moment, message.date, zone=player.time_zone)
    if message.kind == NoticeKind.REMINDER and reminders.daily_at:
        due = at(reminders.daily_at)
        return due, min(due + hours.REMINDER_LASTS, at(hours.NIGHT_BEGINS))
    return at(hours.DAY_BEGINS), at(hours.NIGHT_BEGINS)


def _is_welcome(
    player: Player, reminders: Reminders, message: Message, known: list[Message]
) -> bool:
    if not (player.is_active and reminders.wants(Topic.of(message.kind))):
        return False
    if message.kind in SCHEDULED and timezone.now() - player.seen_at > AWAY_FOR:
        return False
    # News leaves a place for the reminder and the recap, which the player asked for by name.
    others = (one for one in known if one.date == message.date and one is not message)
    taken = sum(bool(one.sent_at or (one.due_at and one.kind in SCHEDULED)) for one in others)
    return taken < MOST_A_DAY


def _notice(player: Player, kind: str) -> Notice | None:
    """What Today has of this kind now. Several become one, which leads to Today."""
    listed = reminder(player) if kind == NoticeKind.REMINDER else notices_for(player)
    found = [notice for notice in listed if notice.kind == kind]
    if len(found) > 1:
        return Notice("\n".join(notice.text for notice in found), reverse("daily"))
    return found[0] if found else None


def _jobs(
    player: Player,
    reminders: Reminders,
    message: Message,
    notice: Notice,
    until: datetime.datetime,
    push_key: str,
) -> Iterator[Job]:
    """One for each device, and one for mail. A second try goes only where the first was refused."""
    origin, text = settings.PUBLIC_URL or reminders.origin, notice.text[:LONGEST_TEXT]
    stop = reverse("stop-reminders", args=[reminders.stop_key, Topic.of(message.kind)])
    stop_words = _("Stop these messages")
    content = {
        "text": text,
        "url": notice.url,
        "tag": message.kind,
        "stop": stop,
        "stopWords": stop_words,
        "language": translation.get_language(),
    }
    for device in live_subscriptions(player):
        if not message.sent_at or device.pk in message.refused_by:
            send = partial(push.send, device, content, until, push_key, origin)
            service = urlsplit(device.endpoint).netloc
            yield Job(service, push.AT_ONCE, send, partial(_failed, message, device))
    wants_mail = reminders.by_mail and (not message.sent_at or MAIL in message.refused_by)
    if wants_mail and (address := mail_address(player)):
        letter = mail.compose(address, text, origin + notice.url, stop_words, origin + stop)
        yield Job(MAIL, mail.AT_ONCE, partial(mail.send, letter), partial(_failed, message, None))


@transaction.atomic
def _failed(message: Message, device: PushSubscription | None, error: BaseException) -> None:
    """Any other failure may have come after the message arrived, so it is left at that."""
    if not isinstance(error, push.Gone | NotSent):
        return
    lock_players(Player(pk=message.player_id))
    subscription = PushSubscription.objects.filter(pk=device.pk if device else 0)
    if isinstance(error, push.Gone):
        subscription.delete()
        return
    subscription.update(wait_until=error.retry_at)
    if current := Message.objects.filter(pk=message.pk).first():
        current.refused_by.append(device.pk if device else MAIL)
        current.due_at = max(current.due_at or error.retry_at, error.retry_at)
        current.save()
