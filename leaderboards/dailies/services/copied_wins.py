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
        _note(daily, copies.order_of(game.replay().steps), game.pk)


def note_shown_line(deal: Deal, line: Sequence[Forward], relaxed: bool) -> None:
    if daily := _open_daily(deal):
        _note(daily, copies.order_of(replay(deal.order, line, relaxed).steps), None)


def judge_win(game: Game, history: History) -> None:
    """Marks a win that would rank, if the earliest line like it is not its own."""
    if game.date and history.position.won and (daily := _open_daily(game.deal)):
        order = copies.order_of(history.steps)
        earlier = _note(daily, order, game.pk)
        if game.ranked and _follows_another(game, order, earlier):
            game.copied = True
            game.save(update_fields=["copied"])


def _open_daily(deal: Deal) -> Daily | None:
    return open_dailies().filter(deal=deal).first() if deal.secret else None


@transaction.atomic
def _note(daily: Daily, order: copies.Order, game_id: uuid.UUID | None) -> set[int]:
    """Keeps the line, and gives the ids of the earlier ones that share a key with it."""
    keys = copies.keys_of(order, daily.salt)
    held = dict(LineKey.objects.filter(daily=daily, key__in=keys).values_list("key", "line"))
    # In order, or two games that share keys could each wait for the other's.
    if new_keys := sorted(keys - held.keys()):
        line = KnownLine.objects.create(daily=daily, order=order, game_id=game_id)
        rows = [LineKey(daily=daily, key=key, line=line) for key in new_keys]
        LineKey.objects.bulk_create(rows, ignore_conflicts=True)
    return set(held.values())


def _follows_another(game: Game, order: copies.Order, line_ids: set[int]) -> bool:
    lines = KnownLine.objects.filter(pk__in=line_ids).order_by("pk")
    source = next((line for line in lines if copies.is_copy(order, bytes(line.order))), None)
    return source is not None and source.game_id != game.pk
