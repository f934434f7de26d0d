"""The site's five tabs, and which of them a page belongs to."""

from dataclasses import dataclass
from typing import NamedTuple

from django import template
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from accounts.social.selectors import notices_for
from spider_site.lib.notices import Notice

register = template.Library()


class Tab(NamedTuple):
    name: str
    label: StrOrPromise
    route: str
    sections: str
    """The first parts of its pages' paths, with spaces between."""

    @property
    def url(self) -> str:
        return reverse(self.route)


TODAY = Tab("today", _("Today"), "daily", "daily results")
PLAY = Tab("play", pgettext_lazy("tab", "Play"), "table:play", "play deal games offline")
FRIENDS = Tab(
    "friends",
    _("Friends"),
    "friends",
    "friends groups invite together races challenges events series",
)
ME = Tab(
    "me",
    pgettext_lazy("tab", "Me"),
    "records",
    "records boards players settings devices link language accounts sign-in",
)
LEARN_TABS = (
    Tab("lessons", _("Lessons"), "lessons", "lessons"),
    Tab("puzzles", _("Puzzles"), "puzzles", "puzzles"),
    Tab("analysis", _("Analyse"), "analysis", "analysis bring"),
    Tab("guide", _("Guide"), "table:learn", "learn"),
)
LEARN = Tab("learn", _("Learn"), "lessons", " ".join(tab.sections for tab in LEARN_TABS))
TABS = (TODAY, PLAY, FRIENDS, ME, LEARN)

# A game's own pages are filed by their last part.
_GAME_PAGES = {"review": "records", "compare": "friends", "challenge": "friends"}


def section_of(path: str) -> str:
    first, *rest = path.strip("/").split("/")
    if first == "games" and len(rest) > 1:
        return _GAME_PAGES.get(rest[1], rest[1])
    return "play" if path in ("/", "/daily/play") else first


def tab_of(path: str, tabs: tuple[Tab, ...] = TABS) -> Tab | None:
    return next((tab for tab in tabs if section_of(path) in tab.sections.split()), None)


@dataclass(frozen=True)
class Navigation:
    current: Tab | None
    current_in_learn: Tab | None
    notices: list[Notice]
    tabs = TABS
    learn_tabs = LEARN_TABS

    @property
    def way_out(self) -> Tab:
        """Where a table that fills a phone leads back to."""
        return self.current if self.current and self.current is not PLAY else TODAY

    @property
    def waiting(self) -> int:
        return sum(notice.count_in_badge for notice in self.notices)

    @property
    def may_change(self) -> bool:
        return any(notice.live for notice in self.notices)


@register.simple_tag(takes_context=True)
def navigation(context: template.Context) -> Navigation:
    # The page for a server error is drawn with no request.
    user, request = context.get("user"), context.get("request")
    if not request:
        return Navigation(None, None, [])
    path, notices = request.path, []
    # Today lists the notices itself.
    if isinstance(user, Player) and path != TODAY.url:
        notices = [notice for notice in notices_for(user) if not path.startswith(notice.url)]
    return Navigation(tab_of(path), tab_of(path, LEARN_TABS), notices)
