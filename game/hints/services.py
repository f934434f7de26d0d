"""Asking for help. A request only ever reads what is known, or leaves a question for a worker."""

import datetime
import json
import uuid
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import Throttled

from accounts.models import Player
from accounts.services.players import lock_player
from game.engine.history import History, IllegalLine
from game.engine.moves import Forward
from game.engine.notation import format_moves
from game.engine.view import View, view
from game.hints import coaching, waypoints
from game.hints.models import Consultation, Question, Topic, coaching_key, key_of, position_key
from game.play.models import Game
from game.play.rows import lock_game
from game.play.selectors import open_games
from game.solver.advice import Situation, situation_fields
from game.solver.lines import follow
from spider_site.lib import rate_limits
from spider_site.lib.clock import is_recent
from spider_site.lib.queues import send_after_commit
from spider_site.lib.refusals import Conflict, Refusal

# Longer than any search, so a task that is silent for this long was probably lost.
RESEND_AFTER = datetime.timedelta(seconds=4)
CONSULTATIONS_KEPT = 50


def hint(player: Player, game_id: uuid.UUID) -> dict[str, Any] | None:
    """The next move of a winning line, or how far back one is known. None while a worker looks."""
    with transaction.atomic():
        game = _helped_game(player, game_id)
        if move := waypoints.next_move(game):
            return {"verdict": "winnable", "move": move}
        answer = _ask_for_hint(game, "searches")
    # The trail replays the whole game, which is too slow to do while holding a lock.
    return answer and answer | {"go_back": waypoints.undos_to_a_win(game, waypoints.trail(game))}


def coach(player: Player, game_id: uuid.UUID, about: Sequence[Forward]) -> dict[str, Any] | None:
    """What the player that doesn't peek would do, and why. None while a worker thinks."""
    with transaction.atomic():
        game = _helped_game(player, game_id)
        situation = situation_of(game)
        moves = _checked(situation, about)
        found = {"game": game, "topic": Topic.COACH, "key": coaching_key(game.position, moves)}
        answer = _ask(Question(**found, about=moves), found, "searches", player.pk)
    if answer is None:
        return None
    worded = coaching.in_words(situation, answer)
    return coaching.next_move(worded) | worded


def consult(
    player: Player, situation: Situation, about: Sequence[Forward]
) -> dict[str, Any] | None:
    """The same for any view. None while a worker thinks."""
    rate_limits.spend("hints", player.pk)
    fields, moves = situation_fields(situation), _checked(situation, about)
    found = {"player": player, "key": key_of(json.dumps([fields, moves]))}
    if not Consultation.objects.filter(**found, answer__isnull=True).exists():
        _refuse_own_game(player, situation)
    with transaction.atomic():
        lock_player(player)
        answer = _ask(Consultation(**found, view=fields, about=moves), found, "searches", player.pk)
        old = player.consultations.order_by("-pk").values("pk")[CONSULTATIONS_KEPT:]
        player.consultations.filter(pk__in=old).delete()
    return answer and coaching.in_words(situation, answer)


def situation_of(game: Game) -> Situation:
    return Situation(view(game.position), game.suits, game.relaxed)


def work_ahead(game: Game) -> None:
    """One hint foretells another, so leaving the known lines starts a search."""
    if game.hinted and not game.position.won and not waypoints.next_move(game):
        with suppress(Throttled):
            _ask_for_hint(game, "searches ahead")


def forget_game(game: Game, history: History) -> None:
    if game.hinted:
        game.waypoints.all().delete()
        game.questions.all().delete()


def _helped_game(player: Player, game_id: uuid.UUID) -> Game:
    rate_limits.spend("hints", player.pk)
    game = lock_game(player, game_id)
    if not game.rules.hints:
        raise Conflict(_("There are no hints in this kind of game."), game.rules.refusal_code)
    if not game.playing:
        raise Conflict(_("This game is over."), "game_over")
    if not game.hinted:
        game.hinted = True
        game.save(update_fields=["hinted"])
        waypoints.keep_par_line(game)
    return game


def _checked(situation: Situation, about: Sequence[Forward]) -> str:
    try:
        follow(situation.view, about, situation.relaxed)
    except IllegalLine as error:
        raise Refusal(str(error), "illegal_move", at=error.at) from None
    return format_moves(about)


def _refuse_own_game(player: Player, situation: Situation) -> None:
    """Goes by the ranks in view, which no move changes until it shows a card or ends a run."""

    def likeness(seen: View) -> tuple[int, list[int]]:
        return seen.deals_left, sorted(card.rank for column in seen.columns for card in column.up)

    asked = likeness(situation.view)
    for game in open_games(player).filter(hinted=False):
        if game.rules.counted and likeness(view(game.position)) == asked:
            words = _("These cards are on the table in one of your open games, so no advice here.")
            raise Conflict(words, "own_game")


def _ask_for_hint(game: Game, limit: str) -> dict[str, Any] | None:
    found = {"game": game, "topic": Topic.HINT, "key": position_key(game.position)}
    return _ask(Question(**found), found, limit, game.player_id)


def _ask(
    new: Question | Consultation, found_by: dict[str, Any], limit: str, player_id: int
) -> dict[str, Any] | None:
    """The stored answer. If there is none, sees that a worker is at it."""
    rows, now = type(new).objects.filter(**found_by), timezone.now()
    asked = rows.first()
    if asked is None:
        rate_limits.spend(limit, player_id)
        asked = new
        asked.save()
    elif asked.answer is not None:
        return dict(asked.answer)
    elif is_recent(asked.sent_at, RESEND_AFTER):
        rows.update(asked_at=now)
        return None
    else:
        rows.update(asked_at=now, sent_at=now)
    task = "answer_question" if isinstance(asked, Question) else "answer_consultation"
    send_after_commit(f"game.hints.tasks.{task}", asked.pk)
    return None
