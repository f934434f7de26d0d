"""Accounts that programs play."""

import datetime

from django.db import transaction
from django.utils import timezone

from accounts import hooks
from accounts.models import Player
from accounts.services.players import lock_player
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Refusal


@transaction.atomic
def declare(player: Player, bot: bool) -> None:
    """Once it has moved as a bot there is no way back, or its wins would join people's boards."""
    player = lock_player(player)
    if player.bot == bot:
        return
    if player.is_guest:
        raise Refusal("A guest can't be a bot. Sign up first.", "guest")
    if not bot and not _may_take_it_back(player):
        words = "Only an operator can unmark a bot that has played, or one that they marked."
        raise Refusal(words, "bot_for_good")
    rate_limits.spend("changes of privacy", player.pk)
    mark(player, bot, declared_at=timezone.now() if bot else None)


def _may_take_it_back(player: Player) -> bool:
    since = player.bot_declared_at
    return bool(since) and not player.games.filter(active_at__gte=since, move_count__gt=0).exists()


@transaction.atomic
def mark(player: Player, bot: bool, declared_at: datetime.datetime | None = None) -> None:
    """Moves all of the account's results to the bots' boards, or back."""
    Player.objects.filter(pk=player.pk).update(bot=bot, bot_declared_at=declared_at)
    hooks.visibility_changed(player.pk)
