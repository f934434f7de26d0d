"""Filling the queue of mistakes, and bringing a missed one back."""

import uuid
from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import Player
from accounts.services.players import lock_player
from game.play.models import Game
from game.review.exercises import exercises
from leaderboards.practice.models import AFTER_A_MISS, AFTER_A_SOLVE, SOLVES_AFTER_A_MISS, Mistake
from leaderboards.practice.selectors import COSTLIEST_FIRST, is_due

MOST_FROM_A_GAME = 3
MOST_WAITING = 20
"""Besides those that were missed."""


def keep_mistakes(game: Game, judgement: dict[str, Any]) -> None:
    """Cheaper ones make room. The caller has locked the player."""
    found = [
        Mistake(
            player_id=game.player_id,
            game=game,
            at=decision["at"],
            cost=decision["cost"],
            decision=decision,
            due_at=timezone.now(),
        )
        for decision in exercises(judgement)[:MOST_FROM_A_GAME]
    ]
    if not found:
        return
    Mistake.objects.bulk_create(found)
    own = Mistake.objects.filter(player=game.player_id)
    own.filter(due_at=None).delete()
    waiting = own.filter(missed=False).order_by(*COSTLIEST_FIRST).values_list("pk", flat=True)
    own.filter(pk__in=list(waiting[MOST_WAITING:])).delete()


@transaction.atomic
def note_try(player: Player, game_id: uuid.UUID, at: int, solved: bool) -> None:
    """Only a mistake that is due changes, so a second try, or the same one again, does nothing."""
    lock_player(player)
    mistake, now = get_object_or_404(player.mistakes, game=game_id, at=at), timezone.now()
    if not player.mistakes.filter(is_due(), pk=mistake.pk).exists():
        return
    if solved:
        mistake.solves_left -= 1
        mistake.due_at = now + AFTER_A_SOLVE if mistake.solves_left else None
    else:
        mistake.missed, mistake.solves_left = True, SOLVES_AFTER_A_MISS
        mistake.due_at = now + AFTER_A_MISS
    mistake.save(update_fields=["due_at", "missed", "solves_left"])


def move_mistakes(guest: Player, player: Player) -> None:
    guest.mistakes.update(player=player)
