"""The screens that have a game on their table. They follow each other, and keep its clock going.

A screen that leaves always stops the clock. Any other hears of that and arrives again, which
restarts it. So a screen that vanishes without a word never keeps the clock running for the rest.
"""

import uuid
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from game.engine.moves import Move
from game.play.models import Game
from game.play.refusals import PastReveal
from game.play.rows import lock_game
from game.play.services.batches import store_batch
from game.play.services.lifecycle import resign
from game.play.watchers import LEFT, SEVERAL, has_left, is_watched, tell_other_screens

MAX_LAST_BATCHES = 10


@transaction.atomic
def arrive(player: Player, game_id: uuid.UUID, screen: str) -> Game:
    game = lock_game(player, game_id, even_if_held=True)
    if not game.playing or has_left(game, screen):
        return game
    before = game.screen, game.paused_at
    game.screen = SEVERAL if is_watched(game, but_for=screen) else screen
    if not game.pause_asked:
        game.end_pause(timezone.now())
    if (game.screen, game.paused_at) != before:
        game.save(update_fields=["screen", "paused_at", "paused_seconds"])
    return game


@transaction.atomic
def leave(player: Player, game_id: uuid.UUID, screen: str = "", for_seconds: float = 0) -> Game:
    """`for_seconds` says how long ago. It is believed only if no other screen has had the game."""
    game = lock_game(player, game_id)
    if not game.playing:
        return game
    if game.rules.pause and game.started_at and not game.paused_at:
        game.begin_pause(0 if is_watched(game, but_for=screen) else for_seconds, asked=False)
    tell_other_screens(game, screen)
    game.screen = LEFT + screen
    game.save(update_fields=["screen", "paused_at", "pause_asked"])
    return game


def store_and_leave(
    player: Player,
    game_id: uuid.UUID,
    after: int,
    moves: Sequence[Move],
    offline: bool,
    closing: str,
    screen: str = "",
) -> Game:
    """All that a closing page has to say. It has gone, whatever becomes of its moves."""
    try:
        _store_in_batches(player, game_id, after, moves, offline, screen)
        if closing == "resign":
            resign(player, game_id, after=after + len(moves))
    finally:
        game = leave(player, game_id, screen)
    return game


def _store_in_batches(
    player: Player,
    game_id: uuid.UUID,
    after: int,
    moves: Sequence[Move],
    offline: bool,
    screen: str,
) -> Game:
    """A closing page can't wait to see a card, so its moves are cut into batches here.

    Each is committed before the next is tried, so a refusal tells nothing of a card for free.
    """
    for _ in range(MAX_LAST_BATCHES - 1):
        try:
            return store_batch(player, game_id, after, moves, offline, screen)
        except PastReveal as refusal:
            store_batch(player, game_id, after, moves[: refusal.at], offline, screen)
            after, moves = after + refusal.at, moves[refusal.at :]
    return store_batch(player, game_id, after, moves, offline, screen)
