"""Reading one player's own records."""

from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from accounts.models import Player
from game.deals.selectors import current_dates
from game.engine.cards import SUIT_COUNTS
from game.play.days import DAY, skipped_dates, still_counts
from leaderboards.boards import tallies
from leaderboards.boards.definitions import DAILY, NUMBERED, SCORE
from leaderboards.boards.keys import stored_name
from leaderboards.models import UNAIDED_WINS, DailyStreak, Record, Result
from leaderboards.streaks import Runs, all_runs, next_date

ORDERS: dict[str, tuple[Any, ...]] = {
    "date": ("-finished_at", "-id"),
    "score": ("-score", F("seconds").asc(nulls_last=True), "id"),
    "time": ("-won", F("seconds").asc(nulls_last=True), "id"),
}


def records_of(player: Player) -> dict[tuple[int, bool], Record]:
    """By suit count and rule, with an empty record for each that has not been played."""
    stored = {(record.suits, record.relaxed): record for record in player.records.all()}
    return {
        (suits, relaxed): stored.get((suits, relaxed)) or Record(suits=suits, relaxed=relaxed)
        for relaxed in (False, True)
        for suits in SUIT_COUNTS
    }


def stats(player: Player) -> dict[str, Any]:
    return {"daily_streak": daily_streak(player), "records": list(records_of(player).values())}


def unaided_wins(player: Player, suits: int, relaxed: bool, order: str) -> QuerySet[Result]:
    wins = player.results.filter(UNAIDED_WINS, suits=suits, relaxed=relaxed)
    return wins.order_by(*ORDERS[order])


def outcome(result: Result) -> dict[str, Any]:
    """What a finished game meant for its player's records."""
    player = result.player
    eligible = result.won and not result.hinted
    earlier = unaided_wins(player, result.suits, result.relaxed, "score").filter(
        finished_at__lte=result.finished_at
    )
    earlier = earlier.exclude(finished_at=result.finished_at, pk__gte=result.pk)
    return {
        "score": result.score,
        "seconds": result.seconds,
        "pure": result.pure,
        "too_fast": result.too_fast,
        "copied": result.copied,
        "struck": result.struck,
        "on_time": result.on_time,
        "new_best_score": eligible and not earlier.filter(score__gte=result.score).exists(),
        "new_best_time": eligible
        and result.seconds is not None
        and not earlier.filter(seconds__lte=result.seconds).exists(),
        "rank": _public_rank(result),
    }


def _public_rank(result: Result) -> int | None:
    """Among everyone, on the game's own board, if this game is the player's entry there."""
    measure = DAILY if result.date else NUMBERED if result.number else SCORE
    board = stored_name(measure.boards_of(result)[0].name, result.player.bot)
    entry = result.player.entries.filter(board=board, public=True, game_id=result.game_id).first()
    return tallies.ranks(board, [entry.key])[entry.key] if entry else None


class Streak(NamedTuple):
    current: int
    best: int


def daily_streak(player: Player) -> Streak:
    """A streak lasts for as long as its next date can still be won."""
    stored = DailyStreak.objects.filter(player=player).first()
    if stored is None or stored.last_date is None:
        return Streak(0, 0)
    skipped = skipped_dates(player.pk)
    runs = [Runs(stored.last_date, stored.length, stored.best)]
    # Today's win mustn't hide a longer run that still waits for yesterday's.
    if stored.length < stored.best and stored.last_date - stored.length * DAY >= current_dates()[0]:
        won = player.results.filter(won=True, on_time=True).values_list("date", flat=True)
        runs = list(all_runs(filter(None, won), skipped))
    alive = (
        run.length
        for run in runs
        if run.last_date and still_counts(player, next_date(run.last_date, skipped))
    )
    return Streak(max(alive, default=0), stored.best)
