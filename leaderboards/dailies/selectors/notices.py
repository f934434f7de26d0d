"""What the dailies have to tell a player: that it is time to play, and who applauded."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from django.db.models import Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.social.selectors import blocked_ids, companion_ids
from leaderboards.dailies.selectors.games import have_played
from leaderboards.dailies.selectors.own import usual_suits
from leaderboards.selectors.personal import daily_streak
from spider_site.lib.notices import Notice, NoticeKind


def reminder(player: Player) -> Iterator[Notice]:
    """For one who hasn't played today. Today doesn't list it, since that page says the same."""
    played = have_played([player.pk, *companion_ids(player)], player.today())
    if player.pk in played:
        return
    sentences = []
    if played and (played := played - blocked_ids(player)):
        others = Player.objects.filter(pk__in=played, is_active=True).order_by("pk")
        if names := [one.shown_name for one in others.only("username", "display_name", "bot")]:
            words = ngettext(
                "%(names)s has played today.", "%(names)s have played today.", len(names)
            )
            sentences.append(words % {"names": _listed(names)})
    if days := daily_streak(player).current:
        words = ngettext(
            "Win today’s deal to keep your streak of %(days)d day.",
            "Win today’s deal to keep your streak of %(days)d days.",
            days,
        )
        sentences.append(words % {"days": days})
    text = " ".join(sentences) or _("Today’s deal is ready, and it can be won.")
    yield Notice(text, reverse("daily"), kind=NoticeKind.REMINDER)


def nudges_waiting(player: Player) -> Iterator[Notice]:
    """Until the player has played."""
    today = player.today()
    sent_by = player.nudges.filter(date=today).order_by("pk").values_list("sender", flat=True)
    senders = list(_still_close(player, list(sent_by)).values())
    if senders and not have_played([player.pk], today):
        words = ngettext(
            "%(names)s hopes that you will play today",
            "%(names)s hope that you will play today",
            len(senders),
        )
        names = _listed([one.shown_name for one in senders])
        url = reverse("table:daily", query={"suits": usual_suits(player)})
        yield Notice(words % {"names": names}, url, kind=NoticeKind.NUDGE)


def reactions_received(player: Player) -> Iterator[Notice]:
    """To today's daily, and to the last before it, however long ago that was."""
    today = player.today()
    earlier = player.results.filter(date__lt=today, game__late=False).order_by("-date")
    since = Coalesce(Subquery(earlier.values("date")[:1]), today)
    found = player.reactions_received.filter(date__gte=since).order_by("-date", "pk")
    close, by_date = _still_close(player, [one.sender_id for one in found]), defaultdict(list)
    for one in found:
        if one.sender_id in close:
            by_date[one.date].append(one)
    for date, reactions in by_date.items():
        senders = dict.fromkeys(close[one.sender_id] for one in reactions)
        words = ngettext(
            "%(names)s sent %(emoji)s for your daily of %(date)s",
            "%(names)s sent %(emoji)s for your daily of %(date)s",
            len(senders),
        )
        facts = {
            "names": _listed([one.shown_name for one in senders]),
            "emoji": "".join(dict.fromkeys(one.get_emoji_display() for one in reactions)),
            "date": date_format(date, _("j F")),
        }
        url = reverse("daily-on", args=[date.isoformat()])
        yield Notice(words % facts, url, count_in_badge=0, kind=NoticeKind.REACTION)


def _still_close(player: Player, sender_ids: Collection[int]) -> dict[int, Player]:
    """In the same order, without those who have since been blocked, or have left."""
    if not sender_ids:
        return {}
    close = (companion_ids(player) - blocked_ids(player)).intersection(sender_ids)
    active = Player.objects.filter(is_active=True).in_bulk(close)
    return {pk: active[pk] for pk in sender_ids if pk in active}


def _listed(names: list[str]) -> str:
    first, *rest = names
    if len(rest) > 1:
        words = ngettext("%(name)s and %(count)d other", "%(name)s and %(count)d others", len(rest))
        return words % {"name": first, "count": len(rest)}
    return _("%(first)s and %(second)s") % {"first": first, "second": rest[0]} if rest else first
