from enum import StrEnum
from typing import NamedTuple

from spider_site.lib.hooks import Hook


class NoticeKind(StrEnum):
    """What can be sent to a player who asks. They get at most one of each kind a day."""

    REMINDER = "reminder"
    RECAP = "recap"
    NUDGE = "nudge"
    REACTION = "reaction"
    FRIEND_REQUEST = "friend-request"
    CLAIM = "claim"
    CHALLENGE = "challenge"
    ROUND = "round"


class Notice(NamedTuple):
    """Something that waits for a player. Today lists them, and every page's header counts them."""

    text: str
    url: str
    count_in_badge: int = 1
    """Zero for good news, which asks nothing of the player."""
    urgent: bool = False
    """A clock is running, so it shows without the list being opened."""
    live: bool = False
    """It may change at any moment, so the page listens for that."""
    kind: NoticeKind | None = None
    """Without one, it is only ever shown on the site."""


notice_added = Hook[[int, NoticeKind], None]()
"""The player with this id has a new notice of this kind. They needn't be locked."""
