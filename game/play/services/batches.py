"""Storing a batch of moves: whole or not at all, and once however often it is sent."""

import datetime
import uuid
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from game.engine import moves as engine
from game.engine.history import ALREADY_WON, NOTHING_TO_UNDO
from game.engine.rules import IllegalMove, play, take_back
from game.engine.view import hidden_places
from game.play import hooks, rows
from game.play.days import missed_its_date
from game.play.models import Game, Move
from game.play.refusals import OutOfStep, PastReveal
from game.play.rows import stored_moves
from game.play.services.lifecycle import finish
from game.play.watchers import tell_other_screens
from spider_site.lib.refusals import Refusal

MAX_BATCH_MOVES = 1_000
LAST_CARDS = 4


def store_batch(
    player: Player,
    game_id: uuid.UUID,
    after: int,
    moves: Sequence[engine.Move],
    offline: bool = False,
    screen: str = "",
) -> Game:
    # Nearly every batch is one move that calls no hook. It needs no transaction, which would
    # be three more round trips.
    if len(moves) == 1 and rows.ROWS_HAVE_VERSIONS:
        game, version = rows.read_game(player, game_id)
        if game.started_at and not game.followed:
            added = _advance(game, after, moves, offline)
            if not added:
                return game
            calls_hook = game.position.won or _turns_last_cards(game, added)
            if not calls_hook and rows.save_move_unless_changed(game, version, added[0]):
                tell_other_screens(game, screen)
                return game

    with transaction.atomic():
        return store_in_locked(rows.lock_game(player, game_id), after, moves, offline, screen)


def store_in_locked(
    game: Game, after: int, moves: Sequence[engine.Move], offline: bool, screen: str = ""
) -> Game:
    first = game.started_at is None
    if missed_its_date(game):
        game.late = True
        game.save(update_fields=["late"])
    if added := _advance(game, after, moves, offline):
        rows.save_moves(game, added)
        tell_other_screens(game, screen)
        if first:
            hooks.game_started(game)
        if _turns_last_cards(game, added):
            hooks.last_cards_turned(game)
        if game.followed:
            hooks.followed_game_moved(game)
        if game.position.won:
            finish(game)
    return game


def _turns_last_cards(game: Game, added: Sequence[Move]) -> bool:
    if not (game.date or game.rules.cards_known) or not game.deal.secret:
        return False
    near_the_end = game.position.face_down + game.position.deals_left <= LAST_CARDS
    return near_the_end and any(row.step.reveals for row in added if row.text != engine.UNDO)


def _advance(game: Game, after: int, moves: Sequence[engine.Move], offline: bool) -> list[Move]:
    """Plays what is new in the batch on this instance alone, and returns the rows to add."""
    fresh = _not_yet_stored(game, after, moves)
    if not fresh:
        return []
    now = timezone.now()
    if not game.playing or (game.deadline and now >= game.deadline):
        raise OutOfStep(_("This game is over."), "game_over", game)
    if offline and not game.rules.offline:
        raise Refusal("Only a numbered deal can be played offline.", "not_offline")

    added = _play_all(game, fresh, now, first_at=len(moves) - len(fresh) + 1)
    game.end_pause(now)
    game.keep_clock_from_going_back(now)
    game.started_at = game.started_at or now
    game.active_at = now
    game.clock_at_move = max(0.0, game.wall_seconds - game.paused_seconds)
    game.untimed |= offline
    return added


def _not_yet_stored(game: Game, after: int, moves: Sequence[engine.Move]) -> Sequence[engine.Move]:
    if after > game.move_count:
        detail = f"The batch follows move {after}, but the game has only {game.move_count}."
        raise OutOfStep(detail, "conflict", game)
    overlap = min(len(moves), game.move_count - after)
    if overlap:
        texts = [row.text for row in stored_moves(game, after + 1, after + overlap)]
        texts = texts or game.move_texts()[after:]  # it has been packed
        for number, (text, move) in enumerate(zip(texts, moves, strict=False), after + 1):
            if text != str(move):
                detail = f"Move {number} of this game was {text}, not {move}."
                raise OutOfStep(detail, "conflict", game)
    return moves[overlap:]


def append_moves(game: Game, moves: Sequence[engine.Move], at: datetime.datetime) -> None:
    """Gives a locked game moves that nobody sent: no clock runs, and no hook is called."""
    rows.save_moves(game, _play_all(game, moves, at))


def _play_all(
    game: Game, moves: Sequence[engine.Move], at: datetime.datetime, first_at: int = 1
) -> list[Move]:
    if game.move_count + len(moves) > engine.MAX_GAME_MOVES:
        detail = _("A game has at most 10,000 moves. Restart it to play on.")
        raise Refusal(detail, "too_many_moves")
    known = _rows_within_reach(game, moves.count(engine.UNDO))
    hidden = game.deal.secret and not game.rules.cards_known
    added: list[Move] = []
    for move in moves:
        place = first_at + len(added)
        try:
            row = _apply(game, move, known, at)
        except IllegalMove as refusal:
            raise Refusal(str(refusal), "illegal_move", at=place) from None
        known[row.number] = row
        added.append(row)
        # Whether the next move is legal would tell the sender something of the new card.
        reveals = move is engine.DEAL or bool(row.turned)
        if reveals and hidden and len(added) < len(moves):
            raise PastReveal(move, place)
    return added


def _rows_within_reach(game: Game, undos: int) -> dict[int, Move]:
    """The stored moves that this many undos most likely take back, in one query."""
    if not undos:
        return {}
    recent = stored_moves(game, game.undo_to - undos + 1, game.undo_to)
    return {row.number: row for row in recent}


def _apply(game: Game, move: engine.Move, known: dict[int, Move], at: datetime.datetime) -> Move:
    if game.position.won:
        raise IllegalMove(_(ALREADY_WON))
    row = Move(game=game, number=game.move_count + 1, text=str(move), at=at, follows=game.undo_to)
    if move is not engine.UNDO:
        game.position, step = play(game.position, move, game.relaxed)
        row.turned = "".join(map(str, step.turned))
        row.completed = "".join(map(str, step.completed))
        game.undo_to = row.number
        if step.reveals:
            game.never_seen = f"{int(game.never_seen, 16) & hidden_places(game.position):x}"
    elif not game.undo:
        raise IllegalMove(_("This game was started with no undo."))
    elif game.undo_to:
        undone = known.get(game.undo_to) or stored_moves(game, game.undo_to, game.undo_to)[0]
        game.position = take_back(game.position, undone.step)
        game.undo_to = undone.follows
    else:
        raise IllegalMove(_(NOTHING_TO_UNDO))
    game.move_count = row.number
    return row


def give_moves(game: Game, moves: Sequence[engine.Move]) -> None:
    """Has a new game begin from the end of these moves."""
    append_moves(game, moves, timezone.now())
    game.given_moves = game.move_count
    game.save(update_fields=["given_moves"])
