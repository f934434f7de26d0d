"""Further games of a deal that the player has already had."""

import uuid
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services.players import lock_player
from game.deals.models import Deal
from game.engine.history import History, replay
from game.engine.moves import MAX_GAME_MOVES, Move
from game.engine.notation import parse_move
from game.engine.rules import IllegalMove
from game.play import hooks
from game.play.days import is_late
from game.play.kinds import KINDS, Kind
from game.play.models import Game
from game.play.refusals import GameOpen
from game.play.rows import lock_game
from game.play.selectors import open_games
from game.play.services import batches, lifecycle
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Conflict, Refusal


@transaction.atomic
def restart(player: Player, game_id: uuid.UUID, after: int | None = None) -> Game:
    """Resigns the game if it is open, and begins a new attempt from where it began."""
    rate_limits.spend("games", player.pk)
    player = lock_player(player)
    old = lock_game(player, game_id)
    if not old.rules.restart:
        raise Conflict(_("This kind of game has one attempt."), old.rules.refusal_code)
    given = old.move_texts()[: old.given_moves] if old.rules.cards_known else []
    if given:
        rate_limits.spend("copied moves", player.pk, len(given))
    start = replay(old.deal.order, map(parse_move, given), old.relaxed)
    if start.position.won:  # A line that was kept apart is given whole, its last move too.
        start = History(old.deal.order, old.relaxed)
    late = is_late(player, old.date, old.suits)
    fields = {"date": old.date, "late": late, "undo": old.undo}
    if not old.playing:
        return open_at(player, old.kind, old.deal, start, **fields)
    # It takes the old game's own place, whatever else is open.
    lifecycle.resign(player, old.pk, after)
    game = lifecycle.create_game(player, old.kind, old.deal, old.relaxed, **fields)
    batches.give_moves(game, start.line)
    return game


def open_at(player: Player, kind: str, deal: Deal, start: History, **fields: Any) -> Game:
    """A game from the end of `start`. Asking twice makes one."""
    lock_player(player)
    if not KINDS[kind].one_open_for:
        untouched = open_games(player).filter(move_count=F("given_moves"), apart=False)
        twins = untouched.filter(kind=kind, deal=deal, relaxed=start.relaxed)
        if twin := twins.filter(position=start.position).first():
            raise GameOpen(twin, same_deal=True)
    game = lifecycle.open_game(player, kind, deal, start.relaxed, **fields)
    batches.give_moves(game, start.line)
    return game


@transaction.atomic
def keep_apart(
    player: Player, source_id: uuid.UUID, id: uuid.UUID, after: int, moves: Sequence[Move]
) -> tuple[Game, bool]:
    """A game for moves that followed `source_id`'s first `after`, but that it can't take.

    It ranks nowhere. The sender chooses its `id`, so that sending it twice makes one.
    """
    lock_player(player)
    source = lock_game(player, source_id)
    if known := Game.objects.filter(pk=id).first():
        if (known.player_id, known.deal_id) != (player.pk, source.deal_id):
            raise Conflict("Another game has this id.", "id_taken")
        return release(player, id), False
    if after > source.move_count:
        raise Refusal(f"That game has only {source.move_count} moves.", "no_such_move")
    rate_limits.spend("games", player.pk)
    line = [*source.move_texts()[:after], *map(str, moves)][:MAX_GAME_MOVES]
    rate_limits.spend("copied moves", player.pk, len(line))
    kind = source.kind if source.rules.offline else Kind.PRACTICE
    marks = {"apart": True, "first_attempt": False, "untimed": True, "hinted": source.hinted}
    lifecycle.create_game(
        player, kind, source.deal, source.relaxed, id=id, held_moves=" ".join(line), **marks
    )
    return release(player, id), True


@transaction.atomic
def release(player: Player, game_id: uuid.UUID) -> Game:
    """Plays a game's held moves, as far as they are legal, once that gives nothing away.

    Until then they aren't even checked, since a refusal would tell of the cards that they turn.
    """
    game = lock_game(player, game_id, even_if_held=True)
    if not game.held_moves or any(hooks.cards_still_matter(game)):
        return game
    history = History(game.deal.order, game.relaxed)
    with suppress(IllegalMove):
        for text in game.held_moves.split():
            history.push(parse_move(text))
    game.held_moves, game.given_moves = "", len(history.moves)
    game.save(update_fields=["held_moves", "given_moves"])
    return batches.store_in_locked(game, 0, history.moves, offline=False)
