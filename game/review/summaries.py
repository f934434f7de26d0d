"""Keeping a few figures from the review of every counted game."""

import uuid
from collections import Counter
from typing import Any

from django.db import transaction

from accounts.models import Player
from game.engine.history import History
from game.play.models import Game
from game.review import hooks
from game.review.models import Summary
from spider_site.lib.downloads import in_batches


def queue_game(game: Game, history: History | None = None) -> None:
    """A bot's games are left out, or they would use up the budget that people share."""
    if game.counts and game.finished_at and not game.player.bot:
        Summary.objects.create(game=game, finished_at=game.finished_at)


@transaction.atomic
def keep_summary(game_id: uuid.UUID, judgement: dict[str, Any]) -> None:
    """If the game changes hands meanwhile, it keeps its place in line."""
    owners = Player.objects.filter(pk__in=Game.objects.filter(pk=game_id).values("player"))
    owner = owners.select_for_update(no_key=True).first()
    summaries = Summary.objects.filter(game=game_id, game__player=owner)
    if (summary := summaries.select_related("game").first()) is None:
        return
    costs = Counter[str]()
    for decision in judgement["decisions"]:
        if "fault" in decision:
            costs[decision["fault"]] += round(100 * decision["cost"])
    summaries.update(accuracy=judgement["accuracy"], costs=costs, tries_left=0)
    if summary.costs is None:
        hooks.game_judged(summary.game, judgement)


def export_summaries(player: Player) -> dict[str, Any]:
    done = Summary.objects.filter(game__player=player, costs__isnull=False)
    rows = done.order_by("finished_at", "pk").values("game", "accuracy", "costs")
    return {"reviews": in_batches(rows)}
