"""How the games and the accounts reach the records."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.friends import friend_ids
from accounts.models import Player
from accounts.signals import collect_export, games_merged, visibility_changed
from game.engine.history import History
from game.live.events import nudge_players
from game.play.models import Game
from game.play.signals import game_finished, game_started
from leaderboards import exports, rebuilding, records


@receiver(game_started)
def count_start(game: Game, **kwargs: Any) -> None:
    records.count_start(game)


@receiver(game_finished)
def count_finish(game: Game, history: History, **kwargs: Any) -> None:
    records.count_finish(game, history)


@receiver([game_started, game_finished])
def tell_friends(game: Game, **kwargs: Any) -> None:
    if game.date and game.move_count:
        nudge_players(friend_ids(game.player) | {game.player_id}, "daily")


@receiver(games_merged)
def adopt_games(player: Player, **kwargs: Any) -> None:
    rebuilding.adopt_games(player.pk)


@receiver(visibility_changed)
def list_or_unlist(player: Player, **kwargs: Any) -> None:
    records.recount(player.pk)


@receiver(pre_delete, sender=Player)
def withdraw(instance: Player, **kwargs: Any) -> None:
    records.withdraw(instance.pk)


@receiver(collect_export)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    return exports.as_json(player)
