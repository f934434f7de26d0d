"""Who hears of a recap, and who is named in it outside the group."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Block, Player
from accounts.social.selectors import groups_of
from game.play.days import DAY
from leaderboards.boards.scopes import Scope
from leaderboards.groups.selectors import week_of
from leaderboards.models import Result
from spider_site.lib.notices import Notice, NoticeKind

MONDAY, SUNDAY = 0, 6
GROUPS_SHOWN = 3


def recaps_waiting(player: Player) -> Iterator[Notice]:
    """On Sunday the week so far, and on Monday all of it, if another member has played."""
    today = player.today()
    if today.weekday() not in (SUNDAY, MONDAY):
        return
    first, *_days, last = week_of(today - DAY)
    results = Result.objects.filter(date__range=(first, last), on_time=True).exclude(player=player)
    others_played = Exists(results.filter(player__memberships__group=OuterRef("pk")))
    words = _("See last week in %(group)s") if today > last else _("See this week in %(group)s")
    for group in groups_of(player).filter(others_played)[:GROUPS_SHOWN]:
        url = reverse("recap", args=[group.pk], query={"date": first.isoformat()})
        yield Notice(words % {"group": group}, url, count_in_badge=0, kind=NoticeKind.RECAP)


def names_inside(group: Scope) -> dict[int, str]:
    return {pk: member.shown_name for pk, member in (group.members or {}).items()}


def names_outside(group: Scope) -> dict[int, str]:
    """For what leaves the site. Any member may read it there, so a block leaves both unnamed."""
    names = names_inside(group)
    private = Player.objects.filter(pk__in=names, private=True).values_list("pk", flat=True)
    blocks = Block.objects.filter(player__in=names, blocked__in=names)
    unnamed = {*private, *(pk for pair in blocks.values_list("player", "blocked") for pk in pair)}
    return names | dict.fromkeys(unnamed, _("A member"))
