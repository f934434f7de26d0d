"""Each morning a group's chat gets the day before, and on Monday the week's recap too."""

import datetime
from functools import partial

from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Group
from accounts.social.selectors import organiser_of
from game.contests.marks import marks_of
from game.play.days import DAY
from leaderboards.boards import scopes
from leaderboards.dailies.lists import ROWS_SHOWN
from leaderboards.dailies.selectors.day import day_of
from leaderboards.notices import hours
from leaderboards.notices.channels import chat as channel
from leaderboards.notices.channels.senders import Job
from leaderboards.notices.models import GroupChat
from leaderboards.recaps.selectors.readers import MONDAY, names_outside
from leaderboards.recaps.selectors.recap import outcome, recap_of
from leaderboards.recaps.serializers import as_text, worded
from spider_site.lib.clock import due_now


def chats_due() -> list[GroupChat]:
    return list(GroupChat.objects.filter(due_now(never_beyond=2 * DAY)).select_related("group"))


def take_posts(chat: GroupChat) -> list[Job]:
    """Like a player's messages, they are marked first. The hours are the organiser's."""
    organiser = organiser_of(chat.group)
    zone = organiser.time_zone if organiser else "UTC"
    today = hours.local_now(zone).date()
    # Unchanged since it was read, so that only one worker takes it.
    row = GroupChat.objects.filter(pk=chat.pk, due_at=chat.due_at)
    # A new address is greeted at any hour, since its operator is waiting to see that it works.
    if chat.posted_on and (daytime := hours.next_daytime(zone)[1]) > timezone.now():
        row.update(due_at=daytime)
        return []
    due_at = hours.moment(today + DAY, hours.MORNING, zone)
    if not row.update(due_at=due_at, posted_on=today, failed_at=None) or not organiser:
        return []
    with translation.override(chat.language):
        if chat.posted_on is None:
            words = _("Each morning this chat will get the day’s results in %(group)s.")
            posts = [words % {"group": chat.group}]
        elif chat.posted_on < today:
            scope = scopes.resolve(f"group:{chat.group_id}", organiser)
            posts = _posts(chat.group, scopes.Scope(scope.name, None, scope.members), today)
        else:
            posts = []
    send = partial(channel.send, chat.address, posts)
    return (
        [Job(f"the chat of group {chat.group_id}", 1, send, partial(_failed, chat))]
        if posts
        else []
    )


def _posts(group: Group, scope: scopes.Scope, today: datetime.date) -> list[str]:
    names, posts, date = names_outside(scope), [], today - DAY
    if rows := day_of(scope, date).rows:
        lines = [f"{group} · {date_format(date, _('l j F'))}"]
        for row in rows[:ROWS_SHOWN]:
            marks = (str(mark.text) for mark in marks_of(row.best.attempt))
            result = " · ".join([outcome(row.best), *marks])
            lines.append(f"{row.place}. {names[row.best.player_id]}: {result}")
        if len(rows) > ROWS_SHOWN:
            lines.append(f"+{len(rows) - ROWS_SHOWN}")
        posts.append("\n".join(lines))
    if today.weekday() == MONDAY and (recap := recap_of(scope, date, today)).people:
        posts.append(as_text(worded(group, recap, names)))
    return posts


def _failed(chat: GroupChat, error: BaseException) -> None:
    GroupChat.objects.filter(pk=chat.pk).update(failed_at=timezone.now())
