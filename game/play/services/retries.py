"""Further games of a deal that the player has already had."""

import uuid
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services.players import lock_player
from game.deals.models import Deal
from game.engine.history import History, replay
from game.engine.moves import MAX_GAME_MOVES, Move
from game.engine.notation import parse_move
from game.engine.rules import IllegalMove
from game.play.kinds import KINDS, Kind, kinds_with
from game.play.models import Game, Status
from game.play.refusals import GameOpen
from game.play.rows import lock_game
from game.play.selectors import open_games
from game.play.services import batches, lifecycle
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Conflict, Refusal


@transaction.atomic
def restart(
    player: Player, game_id: uuid.UUID, replace: bool = True, after: int | None = None
) -> Game:
    """Resigns the game if it is open, and begins a new attempt from where it began."""
    rate_limits.spend("games", player.pk)
    player = lock_player(player)
    old = lock_game(player, game_id)
    if not old.rules.restart:
        raise Conflict(_("This kind of game has one attempt."), "in_a_race")
    given = old.move_texts()[: old.given_moves] if old.rules.cards_known else []
    if given:
        rate_limits.spend("copied moves", player.pk, len(given))
    start = replay(old.deal.order, map(parse_move, given), old.relaxed)
    if start.position.won:  # A line that was kept apart is given whole, its last move too.
        start = History(old.deal.order, old.relaxed)
    late = lifecycle.is_late(player, old.deal, old.date)
    fields = {"date": old.date, "late": late, "undo": old.undo}
    if replace or not old.playing:
        lifecycle.resign(player, old.pk, after)
        return open_at(player, old.kind, old.deal, start, replace, **fields)
    # It takes the old game's own place, whatever else is open.
    lifecycle.resign(player, old.pk, after)
    game = lifecycle.create_game(player, old.kind, old.deal, old.relaxed, **fields)
    batches.give_moves(game, start.line)
    return game


def open_at(
    player: Player, kind: str, deal: Deal, start: History, replace: bool, **fields: Any
) -> Game:
    """A game from the end of `start`. Without `replace`, asking twice makes one."""
    lock_player(player)
    if not (replace or KINDS[kind].one_open_for):
        untouched = open_games(player).filter(move_count=F("given_moves"), apart=False)
        twins = untouched.filter(kind=kind, deal=deal, relaxed=start.relaxed)
        if twin := twins.filter(position=start.position).first():
            raise GameOpen(twin, same_deal=True)
    game = lifecycle.open_game(player, kind, deal, start.relaxed, replace, **fields)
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
    if not game.held_moves or _cards_still_matter(game):
        return game
    history = History(game.deal.order, game.relaxed)
    with suppress(IllegalMove):
        for text in game.held_moves.split():
            history.push(parse_move(text))
    game.held_moves, game.given_moves = "", len(history.moves)
    game.save(update_fields=["held_moves", "given_moves"])
    return batches.store_in_locked(game, 0, history.moves, offline=False)


def _cards_still_matter(game: Game) -> bool:
    """To a game of the player's own that counts, or to a contest that they were in."""
    if not game.deal.secret:
        return False
    counted = Game.objects.filter(deal=game.deal, kind__in=kinds_with("counted"))
    own = counted.filter(player=game.player)
    contests = own.exclude(kind__in=kinds_with("watchable"))
    # Unless everyone was dealt at once, others may yet begin before the deadline.
    if contests.exclude(kind__in=kinds_with("live")).filter(deadline__gt=timezone.now()).exists():
        return True
    return (counted if contests.exists() else own).filter(status=Status.PLAYING).exists()
