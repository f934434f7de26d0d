from typing import NamedTuple


class Notice(NamedTuple):
    """Something that waits for a player. The header of every page counts and lists them."""

    text: str
    url: str
    count_in_badge: int = 1
    urgent: bool = False
    """A clock is running, so it shows without the list being opened."""
    live: bool = False
    """It may change at any moment, so the page listens for that."""
