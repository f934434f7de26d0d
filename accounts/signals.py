"""How the apps above take part in an account's life. Arguments are passed by keyword."""

from django.dispatch import Signal

guest_merging = Signal()
"""`guest` has signed in as `player` and will be deleted: move its rows. Both are locked."""

games_merged = Signal()
"""`player` now holds a guest's games, and some of their own may have lost their rank."""

visibility_changed = Signal()
"""The locked `player` signed up, or their `private` or `is_active` changed."""

player_leaving = Signal()
"""The locked `player` is about to be deleted, with every row that cascades from them."""

collect_export = Signal()
"""Answer with a dict of what is kept about `player`. Its keys join the export's."""
