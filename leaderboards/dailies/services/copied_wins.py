"""Keeping the open dailies' known lines, and marking a win that follows one."""

import uuid
from collections.abc import Sequence

from django.db import transaction

from game.deals.models import Daily, Deal
from game.deals.selectors import open_dailies
from game.engine.history import History, replay
from game.engine.moves import Forward
from game.play.models import Game
from leaderboards.dailies import copies
from leaderboards.dailies.models import KnownLine, LineKey


def note_game(game: Game) -> None:
    """A scout need never finish, so a line is kept as soon as it has shown nearly every card."""
    if daily := _open_daily(game.deal):
        _note(daily, game.replay(), game.pk)


def note_shown_line(deal: Deal, line: Sequence[Forward], relaxed: bool) -> None:
    if daily := _open_daily(deal):
        _note(daily, replay(deal.order, line, relaxed), None)


def judge_win(game: Game, history: History) -> None:
    """Marks a win that would rank, if the earliest line like it is not its own."""
    if game.date and history.position.won and (daily := _open_daily(game.deal)):
        source = _note(daily, history, game.pk)
        if game.ranked and source and source.game_id != game.pk:
            game.copied = True
            game.save(update_fields=["copied"])


def _open_daily(deal: Deal) -> Daily | None:
    return open_dailies().filter(deal=deal).first() if deal.secret else None


@transaction.atomic
def _note(daily: Daily, history: History, game_id: uuid.UUID | None) -> KnownLine | None:
    """Keeps the line, and gives the earliest like it. It reads at most one line for each key."""
    order = copies.order_of(history.steps)
    keys = copies.keys_of(order, daily.salt)
    held = list(LineKey.objects.filter(daily=daily, key__in=keys).select_related("line"))
    # In order, or two games that share keys could each wait for the other's.
    if new_keys := sorted(keys - {one.key for one in held}):
        line = KnownLine.objects.create(daily=daily, order=order, game_id=game_id)
        rows = [LineKey(daily=daily, key=key, line=line) for key in new_keys]
        LineKey.objects.bulk_create(rows, ignore_conflicts=True)
    alike = [one.line for one in held if copies.is_copy(order, bytes(one.line.order))]
    return min(alike, key=lambda line: line.pk, default=None)
