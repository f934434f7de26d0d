"""Opening, pausing and ending games."""

import datetime
import uuid
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services.players import lock_player
from game.deals import services as deals
from game.deals.models import Deal
from game.deals.selectors import daily_deal
from game.engine.position import opening
from game.engine.view import hidden_places
from game.play import hooks
from game.play.kinds import KINDS, Kind
from game.play.models import Game, Status
from game.play.rows import lock_game
from game.play.selectors import games_of, knows_deal
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Conflict, Refusal


@transaction.atomic
def start_random(player: Player, suits: int, relaxed: bool, grade: str | None = None) -> Game:
    deal = deals.take_from_pool(suits, grade)
    # Counted second, so that waiting for an empty pool costs nothing. A refusal puts the deal back.
    rate_limits.spend("random deals", player.pk)
    return open_game(player, Kind.RANDOM, deal, relaxed)


@transaction.atomic
def start_daily(
    player: Player, relaxed: bool, date: datetime.date | None = None
) -> tuple[Game, bool]:
    """The player's open game of that date's deal, or a new one; and whether it is new."""
    today = lock_player(player).today()
    date = date or today
    if date > today:
        raise Refusal(f"The daily for {date} isn't out yet: your date is {today}.", "not_yet")
    if under_way := games_of(player).filter(date=date, status=Status.PLAYING).first():
        return under_way, False
    rate_limits.spend("games", player.pk)
    deal = daily_deal(date)
    return open_game(player, Kind.DAILY, deal, relaxed, date=date, late=date < today), True


@transaction.atomic
def start_numbered(
    player: Player,
    suits: int,
    number: int,
    relaxed: bool,
    game_id: uuid.UUID | None = None,
    offline: bool = False,
) -> tuple[Game, bool]:
    """A game begun offline brings its own id, so that uploading it twice makes one game."""
    lock_player(player)
    if game_id and (game := Game.objects.filter(pk=game_id).first()):
        found = (game.player_id, game.suits, game.deal.number, game.relaxed)
        if found != (player.pk, suits, number, relaxed):
            raise Conflict("Another game has this id.", "id_taken")
        return game, False
    rate_limits.spend("games", player.pk)
    deal = deals.numbered_deal(suits, number)
    fields = {"id": game_id or uuid.uuid4(), "untimed": offline}
    return open_game(player, Kind.NUMBERED, deal, relaxed, **fields), True


@transaction.atomic
def restart(player: Player, game_id: uuid.UUID) -> Game:
    """Resigns the game if it is open, and begins a new attempt at its deal."""
    rate_limits.spend("games", player.pk)
    today = lock_player(player).today()
    old = lock_game(player, game_id)
    if not old.rules.restart:
        raise Conflict(_("This kind of game has one attempt."), "in_a_race")
    late = old.date is not None and old.date < today
    return open_game(player, Kind(old.kind), old.deal, old.relaxed, date=old.date, late=late)


@transaction.atomic
def open_game(player: Player, kind: Kind, deal: Deal, relaxed: bool, **fields: Any) -> Game:
    """A new game, which takes the place of any open one of its kind and suit count, or date."""
    lock_player(player)
    place = {"suits": deal.suits, **fields}
    same = {field: place[field] for field in KINDS[kind].one_open_for}
    same_slot = games_of(player).filter(status=Status.PLAYING, kind=kind, **same)
    for old in same_slot.select_for_update(of=["self"], no_key=True):
        finish(old)
    return create_game(player, kind, deal, relaxed, **fields)


def create_game(player: Player, kind: Kind, deal: Deal, relaxed: bool, **fields: Any) -> Game:
    start = opening(deal.order)
    return Game.objects.create(
        player=player,
        deal=deal,
        kind=kind,
        suits=deal.suits,
        relaxed=relaxed,
        position=start,
        never_seen=f"{hidden_places(start):x}",
        **{"first_attempt": not knows_deal(player, deal)} | fields,
    )


@transaction.atomic
def resign(player: Player, game_id: uuid.UUID) -> Game:
    """A game that is already over stays as it is, so that the request can be repeated."""
    game = lock_game(player, game_id)
    if game.playing:
        finish(game)
    return game


@transaction.atomic
def set_paused(player: Player, game_id: uuid.UUID, paused: bool) -> Game:
    game = lock_game(player, game_id)
    if paused and not game.rules.pause:
        raise Conflict(_("This kind of game can't be paused."), "in_a_race")
    if game.playing and paused != bool(game.paused_at):
        now = timezone.now()
        if paused:
            game.paused_at = now
        else:
            game.end_pause(now)
        game.save(update_fields=["paused_at", "paused_seconds"])
    return game


def finish(game: Game) -> None:
    """Ends a locked game. The replay of its moves decides how, not the cached position."""
    history = game.replay()
    game.position = history.position
    if history.position.won:
        game.status, game.finished_at = Status.WON, game.active_at
        if not game.relaxed:
            deals.offer_line(game.deal, history.line)
    else:
        game.status, game.finished_at = Status.RESIGNED, timezone.now()
        game.end_pause(game.finished_at)
    game.save()
    hooks.game_finished(game, history)
