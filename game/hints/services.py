"""Asking for help. A request only ever reads what is known, or leaves a question for a worker."""

import datetime
import uuid
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import Throttled

from accounts.models import Player
from game.engine.history import History
from game.hints import waypoints
from game.hints.models import Topic, position_key
from game.play.models import Game
from game.play.rows import lock_game
from spider_site.lib import rate_limits
from spider_site.lib.queues import send_after_commit
from spider_site.lib.refusals import Conflict

# Longer than any search, so a task that is silent for this long was probably lost.
RESEND_AFTER = datetime.timedelta(seconds=4)


def hint(player: Player, game_id: uuid.UUID) -> dict[str, Any] | None:
    """The next move of a winning line, or how far back one is known. None while a worker looks."""
    with transaction.atomic():
        game = _helped_game(player, game_id)
        if move := waypoints.next_move(game):
            return {"verdict": "winnable", "move": move}
        answer = _ask(game, Topic.HINT, "searches")
    # The trail replays the whole game, which is too slow to do while holding a lock.
    return answer and answer | {"go_back": waypoints.undos_to_a_win(game, waypoints.trail(game))}


@transaction.atomic
def coach(player: Player, game_id: uuid.UUID) -> dict[str, Any] | None:
    """What the player that doesn't peek would do, and why. None while a worker thinks."""
    return _ask(_helped_game(player, game_id), Topic.COACH, "searches")


def work_ahead(game: Game) -> None:
    """One hint foretells another, so leaving the known lines starts a search."""
    if game.hinted and not game.position.won and not waypoints.next_move(game):
        with suppress(Throttled):
            _ask(game, Topic.HINT, "searches ahead")


def forget_game(game: Game, history: History) -> None:
    if game.hinted:
        game.waypoints.all().delete()
        game.questions.all().delete()


def _helped_game(player: Player, game_id: uuid.UUID) -> Game:
    rate_limits.spend("hints", player.pk)
    game = lock_game(player, game_id)
    if not game.rules.hints:
        raise Conflict(_("There are no hints in this kind of game."), "in_a_race")
    if not game.playing:
        raise Conflict("This game is over.", "game_over")
    if not game.hinted:
        game.hinted = True
        game.save(update_fields=["hinted"])
        waypoints.keep_par_line(game)
    return game


def _ask(game: Game, topic: Topic, limit: str) -> dict[str, Any] | None:
    key, now = position_key(game.position), timezone.now()
    question = game.questions.filter(topic=topic, key=key).first()
    if question is None:
        rate_limits.spend(limit, game.player_id)
        question = game.questions.create(topic=topic, key=key)
    elif question.answer is not None:
        return dict(question.answer)
    elif now - question.sent_at < RESEND_AFTER:
        game.questions.filter(pk=question.pk).update(asked_at=now)
        return None
    else:
        game.questions.filter(pk=question.pk).update(asked_at=now, sent_at=now)
    send_after_commit("game.hints.tasks.answer_question", question.pk)
    return None
