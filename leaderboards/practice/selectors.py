"""The two queues. Neither holds a game whose deal its player may not see yet."""

import uuid
from typing import NamedTuple

from django.db.models import Q

from accounts.models import Player
from game.contests.secrecy import watchable
from game.play.days import DAY
from game.play.models import Status
from game.play.selectors import open_games
from leaderboards.models import Result
from leaderboards.practice.models import AFTER_A_SOLVE, Mistake
from spider_site.lib.clock import due_now

COSTLIEST_FIRST = ("-cost", "pk")
LOSSES_READ = 100
DEALS_SHOWN = 10


def is_due() -> Q:
    return due_now(never_beyond=AFTER_A_SOLVE + DAY)


def mistakes_due(player: Player) -> list[Mistake]:
    due = player.mistakes.filter(is_due()).defer("decision")
    mistakes = list(due.order_by(*COSTLIEST_FIRST))
    shown = watchable(player, {each.game_id for each in mistakes}) if mistakes else set()
    return [each for each in mistakes if each.game_id in shown]


def next_mistake(player: Player, after: tuple[uuid.UUID, int] | None) -> Mistake | None:
    """It only goes on down the queue, so one that was skipped waits for the next visit."""
    last = after and player.mistakes.filter(game=after[0], at=after[1]).first()
    for mistake in mistakes_due(player):
        if not last or (-mistake.cost, mistake.pk) > (-last.cost, last.pk):
            return mistake
    return None


def mistakes_returning(player: Player) -> int:
    return player.mistakes.filter(~is_due(), due_at__isnull=False, missed=True).count()


class LostDeal(NamedTuple):
    result: Result
    """The attempt that came closest."""
    open_game: uuid.UUID | None


def deals_that_got_away(player: Player) -> list[LostDeal]:
    """The closest of the latest losses, unless the player has won the deal, even in practice."""
    latest = player.results.filter(won=False).order_by("-finished_at", "-id")[:LOSSES_READ]
    losses = list(latest.select_related("game").defer("game__position"))
    won = player.games.filter(deal__in={loss.game.deal_id for loss in losses}, status=Status.WON)
    won_since = set(won.values_list("deal", flat=True))
    shown = watchable(player, (loss.game_id for loss in losses))
    closest: dict[int, Result] = {}
    for loss in sorted(losses, key=_closest_first):
        if loss.game_id in shown and loss.game.deal_id not in won_since:
            closest.setdefault(loss.game.deal_id, loss)
    deals = list(closest)[:DEALS_SHOWN]
    under_way = dict(open_games(player).filter(deal__in=deals).reverse().values_list("deal", "pk"))
    return [LostDeal(closest[deal], under_way.get(deal)) for deal in deals]


def _closest_first(loss: Result) -> tuple[int, int, int]:
    return -loss.attempt.progress.runs, loss.face_down, -loss.pk
