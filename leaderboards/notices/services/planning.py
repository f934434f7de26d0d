"""Which messages wait to be sent. A player's rows change only under the player's lock."""

import datetime
from functools import partial

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.services.players import lock_players
from game.events.models import Entrant
from game.play.days import DAY
from leaderboards.notices import hours
from leaderboards.notices.models import Message, Reminders
from spider_site.lib.notices import NoticeKind
from spider_site.lib.queues import send_after_commit
from spider_site.lib.sweeps import for_each

SCHEDULED = (NoticeKind.REMINDER, NoticeKind.RECAP)
JUST_OPENED = datetime.timedelta(minutes=2)
DAYS_KEPT = 3


def plan_next(player: Player, reminders: Reminders, kind: str, after: datetime.date) -> None:
    """The next reminder or recap on a date later than `after`, if the player wants one."""
    is_recap = kind == NoticeKind.RECAP
    time = (hours.MORNING if reminders.week else None) if is_recap else reminders.daily_at
    if time is None:
        return
    date, now = max(after + DAY, player.today()), timezone.now()
    while hours.moment(date, time, player.time_zone) <= now or (is_recap and date.weekday()):
        date += DAY
    due_at = hours.moment(date, time, player.time_zone)
    planned = Message(player=player, kind=kind, date=date, due_at=due_at)
    Message.objects.bulk_create([planned], ignore_conflicts=True)


def plan_again(player: Player, reminders: Reminders) -> None:
    """After a change of hour or zone. A date that has had its message gets no other."""
    for kind in SCHEDULED:
        theirs = player.messages.filter(kind=kind)
        theirs.filter(sent_at=None).delete()
        last = theirs.aggregate(last=Max("date"))["last"]
        plan_next(player, reminders, kind, last or datetime.date.min)


def follow_zone(player: Player, zone: str) -> None:
    transaction.on_commit(lambda: _plan_afresh(player.pk), robust=True)


def plan_again_after_clock_step() -> None:
    for_each(set(_far_off().values_list("player", flat=True)), _plan_afresh)


def _far_off() -> QuerySet[Message]:
    """What a clock that was ahead has sent or planned for dates that are still out of reach."""
    tomorrow = timezone.now().date() + DAY  # the latest date in any zone
    return Message.objects.exclude(
        Q(date__lte=tomorrow + DAY) | Q(kind=NoticeKind.RECAP, date__lte=tomorrow + 7 * DAY)
    )


@transaction.atomic
def _plan_afresh(player_id: int) -> None:
    for player in lock_players(Player(pk=player_id)):
        _far_off().filter(player=player).delete()
        if reminders := Reminders.objects.filter(pk=player_id).first():
            plan_again(player, reminders)


def add_news(player_id: int, kind: NoticeKind) -> None:
    """After the commit, so that the caller needs no lock of the reader's."""

    def add() -> None:
        if Reminders.objects.filter(pk=player_id, news=True).exists():
            _add_news(player_id, kind)

    transaction.on_commit(add, robust=True)


@transaction.atomic
def _add_news(player_id: int, kind: NoticeKind) -> None:
    for player in lock_players(Player(pk=player_id)):
        date, due_at = hours.next_daytime(player.time_zone)
        if player.messages.get_or_create(kind=kind, date=date, defaults={"due_at": due_at})[1]:
            send_after_commit("leaderboards.notices.tasks.send_due", expires=60)


def add_open_rounds() -> None:
    """A round opens by the clock, so nothing else can say that it has."""
    now = timezone.now()
    entrants = Entrant.objects.filter(
        event__wound_up=False,
        event__rounds__opens_at__range=(now - JUST_OPENED, now),
        removed=False,
        player__reminders__news=True,
    )
    readers = set(entrants.values_list("player", flat=True))
    for_each(readers, partial(_add_news, kind=NoticeKind.ROUND))


def forget_old_messages() -> None:
    long_ago = timezone.now().date() - DAYS_KEPT * DAY
    Message.objects.filter(due_at=None, date__lt=long_ago).delete()
