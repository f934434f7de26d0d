"""The ways of competing, and how the rest of the site reaches each of them.

A contest is an app in `settings.CONTESTS`. It has routes in `urls.py` and `api.py`, and a
`CONTEST` in `contest.py`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from accounts.models import Player
from game.deals.models import Deal
from game.engine.history import History
from game.play.models import Game
from spider_site.lib.notices import Notice


def _nothing(*arguments: object) -> None:
    pass


@dataclass(frozen=True, kw_only=True)
class Contest:
    kind: str
    """Of its games, in `game/play/kinds.py`."""
    page_of: Callable[[Game], str | None]
    """The address at which one of its games is played."""
    notices: Callable[[Player], Iterable[Notice]]
    export: Callable[[Player], dict[str, Any]]
    merge_guest: Callable[[Player, Player], None]
    """Moves the guest's rows to the player. Both are locked."""
    deals_in_play: Callable[[], QuerySet[Any, Any]] = lambda: Deal.objects.none().values("pk")
    """The ids of the deals that somebody may still be playing in it. Their replays wait."""
    would_spoil: Callable[[Player, Game], bool] = lambda viewer, game: False
    """Whether this viewer must wait to watch a game, of any kind, that others may watch."""
    invitations: Mapping[str, Callable[..., bool]]
    """For the name of each page whose link is passed round: given the link's arguments, whether
    it still lets a stranger in to an invited-only site."""
    game_moved: Callable[[Game], None] = _nothing
    """Called for a kind that is `live`, under the game's lock."""
    game_finished: Callable[[Game], None] = _nothing
    """Called under the game's lock."""
    win_ruled: Callable[[Game], None]
    """A win of any kind was struck or restored. Nothing is locked."""
    player_changed: Callable[[int], None] = _nothing
    """The player with this id is shown differently."""
    sweep: Callable[[], None] = _nothing
    """Does what has fallen due, every few seconds."""


@cache
def contests() -> dict[str, Contest]:
    """By kind."""
    found = (import_string(f"{app}.contest.CONTEST") for app in settings.CONTESTS)
    return {contest.kind: contest for contest in found}


def page_of(game: Game) -> str | None:
    contest = contests().get(game.kind)
    return contest.page_of(game) if contest else None


def invitations() -> dict[str, Callable[..., bool]]:
    return {name: check for one in contests().values() for name, check in one.invitations.items()}


def notices(player: Player) -> Iterator[Notice]:
    for contest in contests().values():
        yield from contest.notices(player)


def export(player: Player) -> dict[str, Any]:
    return {key: part for one in contests().values() for key, part in one.export(player).items()}


def merge_guest(guest: Player, player: Player) -> None:
    for contest in contests().values():
        contest.merge_guest(guest, player)


def game_moved(game: Game) -> None:
    if contest := contests().get(game.kind):
        contest.game_moved(game)


def game_finished(game: Game, history: History) -> None:
    if contest := contests().get(game.kind):
        contest.game_finished(game)


def win_ruled(game: Game) -> None:
    for contest in contests().values():
        contest.win_ruled(game)


def player_changed(player_id: int) -> None:
    for contest in contests().values():
        contest.player_changed(player_id)
