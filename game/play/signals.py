"""Sent inside the transaction that holds the game's lock, with the game as `game`."""

from django.dispatch import Signal

game_started = Signal()
"""The first move was stored."""

followed_game_moved = Signal()
"""Moves were stored in a game that is `followed`. For a win it comes before `game_finished`."""

replay_requested = Signal()
"""`viewer` wants to watch `game`. Outside any transaction. Answer True, False or None (no view)."""

game_finished = Signal()
"""The game was won or resigned, perhaps before any move. `history` is its replay from the deal."""
