"""Where the apps above take part in an account's life. The players passed are locked."""

from collections.abc import Iterable
from typing import Any

from accounts.models import Group, Player
from spider_site.lib.hooks import Hook
from spider_site.lib.notices import Notice

guest_merging = Hook[[Player, Player], None]()
"""The guest has signed in as the player, and will be deleted: move its rows."""

guest_merged = Hook[[int], None]()
"""The player with this id now holds a guest's games."""

visibility_changed = Hook[[int], None]()
"""The player with this id signed up, or their `private` or `is_active` changed."""

name_changed = Hook[[int], None]()
"""The player with this id is shown under another name."""

zone_changing = Hook[[Player, str], None]()
"""The player, who still has their old time zone, is about to have the one named."""

member_leaving = Hook[[Group], None]()
"""Somebody is about to leave this group, which is locked."""

export_parts = Hook[[Player], dict[str, Any]]()
"""What is kept about the player, who is not locked. A long list is given as an iterator."""

list_notices = Hook[[Player], Iterable[Notice]]()
"""What waits for the player, who is not locked. Every page asks, so keep it cheap."""
