"""Opening, pausing and ending games."""

import datetime
import uuid
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services.players import lock_player
from game.deals import services as deals
from game.deals.models import DAILY_SUITS, Deal
from game.deals.selectors import daily_deal
from game.engine.position import opening
from game.engine.view import hidden_places
from game.play import hooks
from game.play.days import is_late
from game.play.kinds import KINDS, Kind
from game.play.models import Game, Status
from game.play.refusals import GameOpen, OutOfStep
from game.play.rows import lock_game
from game.play.selectors import knows_deal, open_games
from game.play.watchers import has_left, tell_other_screens
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Conflict, Refusal

MAX_OPEN_GAMES = 500
"""Besides dailies, which the calendar limits."""


@transaction.atomic
def start_random(
    player: Player,
    suits: int,
    relaxed: bool,
    grade: str | None = None,
    undo: bool = True,
) -> Game:
    require_room(player, Kind.RANDOM, suits=suits)
    deal = deals.take_from_pool(suits, grade)
    # Counted second, so that waiting for an empty pool costs nothing. A refusal puts the deal back.
    rate_limits.spend("random deals", player.pk)
    return create_game(player, Kind.RANDOM, deal, relaxed, undo=undo)


@transaction.atomic
def start_daily(
    player: Player,
    relaxed: bool,
    date: datetime.date | None = None,
    suits: int = DAILY_SUITS,
    undo: bool = True,
) -> tuple[Game, bool]:
    """The player's open game of that date's deal, or a new one; and whether it is new."""
    player = lock_player(player)
    today = player.today()
    date = date or today
    if date > today:
        words = _("The daily for %(date)s isn't out yet: your date is %(today)s.")
        raise Refusal(words % {"date": date, "today": today}, "not_yet")
    if under_way := open_games(player).filter(date=date, suits=suits).first():
        return _on_terms(player, under_way, relaxed, undo), False
    rate_limits.spend("games", player.pk)
    deal = daily_deal(date, suits)
    late = is_late(player, date, suits)
    return create_game(player, Kind.DAILY, deal, relaxed, date=date, late=late, undo=undo), True


@transaction.atomic
def start_numbered(
    player: Player,
    suits: int,
    number: int,
    relaxed: bool,
    game_id: uuid.UUID | None = None,
    offline: bool = False,
    undo: bool = True,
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
    fields = {"id": game_id or uuid.uuid4(), "untimed": offline, "undo": undo}
    try:
        return open_game(player, Kind.NUMBERED, deal, relaxed, **fields), True
    except GameOpen as in_the_way:
        return _on_terms(player, in_the_way.game, relaxed, undo), False


def _on_terms(player: Player, game: Game, relaxed: bool, undo: bool) -> Game:
    """An open game of the deal that was asked for. If it has no move, it takes the new terms."""
    game = lock_game(player, game.pk)
    if game.untouched and (game.relaxed, game.undo) != (relaxed, undo):
        game.relaxed, game.undo = relaxed, undo
        game.save(update_fields=["relaxed", "undo"])
        tell_other_screens(game)
    return game


@transaction.atomic
def open_game(player: Player, kind: str, deal: Deal, relaxed: bool, **fields: Any) -> Game:
    place = {"deal": deal, "suits": deal.suits, "relaxed": relaxed, "date": fields.get("date")}
    require_room(player, kind, **place)
    return create_game(player, kind, deal, relaxed, **fields)


def require_room(player: Player, kind: str, **place: Any) -> None:
    """Locks the player, and raises `GameOpen` if the place that a new game needs is taken."""
    lock_player(player)
    of_its_kind = open_games(player).filter(kind=kind, apart=False)
    same = {field: place[field] for field in KINDS[kind].one_open_for}
    if same and (rival := of_its_kind.filter(**same).first()):
        raise GameOpen(rival, same_deal=rival.deal == place.get("deal"))
    if open_games(player).filter(date=None).count() >= MAX_OPEN_GAMES:
        words = _("You have %(most)d open games, which is the most. Finish or resign one first.")
        raise Refusal(words % {"most": MAX_OPEN_GAMES}, "too_many_open_games")


def create_game(player: Player, kind: str, deal: Deal, relaxed: bool, **fields: Any) -> Game:
    start = opening(deal.order)
    game = Game(
        player=player,
        deal=deal,
        kind=kind,
        suits=deal.suits,
        relaxed=relaxed,
        position=start,
        never_seen=f"{hidden_places(start):x}",
        **{"first_attempt": not knows_deal(player, deal)} | fields,
    )
    try:
        game.save(force_insert=True)
    except IntegrityError as error:
        if "id" not in fields:
            raise
        # Another player has sent the same id since it was checked.
        raise Conflict("Another game has this id.", "id_taken") from error
    return game


@transaction.atomic
def resign(player: Player, game_id: uuid.UUID, after: int | None = None) -> Game:
    """A game that is already over stays as it is, so that the request can be repeated."""
    game = lock_game(player, game_id)
    if game.playing:
        if after is not None and after != game.move_count:
            words = _("This game has moved on elsewhere, so it was not resigned.")
            raise OutOfStep(words, "conflict", game)
        finish(game)
    return game


@transaction.atomic
def set_paused(
    player: Player, game_id: uuid.UUID, paused: bool, for_seconds: float = 0, screen: str = ""
) -> Game:
    """A pause that the player asks for holds on every screen."""
    game = lock_game(player, game_id)
    if paused and not game.rules.pause:
        raise Conflict(_("This kind of game can't be paused."), game.rules.refusal_code)
    if game.playing:
        if paused:
            game.begin_pause(for_seconds, asked=True)
        elif has_left(game, screen):
            game.pause_asked = False
        else:
            game.end_pause(timezone.now())
        game.save(update_fields=["paused_at", "paused_seconds", "pause_asked"])
        tell_other_screens(game, screen)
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
        tell_other_screens(game)
    game.save()
    if game.apart and game.counts:  # It counts only now that it is won.
        hooks.game_started(game)
    hooks.game_finished(game, history)
