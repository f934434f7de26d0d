"""Keeping a player's records up as their games start and finish."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Count

from game.engine.history import History
from game.play.models import Game, Kind
from leaderboards import claims, entries, results
from leaderboards.models import DailyStreak, Entry, Record, Result
from leaderboards.streaks import advance_win_streak, runs_of


def lock_records(player_id: int) -> DailyStreak:
    """Take it after any lock on the player or on their games."""
    return DailyStreak.objects.select_for_update().get_or_create(player_id=player_id)[0]


def count_start(game: Game) -> None:
    if results.counts(game):
        lock_records(game.player_id)
        record = _record_for(game)
        record.played += 1
        record.save(update_fields=["played"])


def count_finish(game: Game, history: History) -> None:
    if not results.counts(game):
        return
    streak = lock_records(game.player_id)
    result = results.judge(game, history)
    result.save()
    if Result.objects.filter(player=game.player_id, finished_at__gt=result.finished_at).exists():
        recount(game.player_id)  # it came out of order, and streaks depend on the order
        return
    record = _record_for(game)
    claimed = list(_apply(record, result))
    record.save()
    if result.won and result.on_time:
        claimed += _count_dailies(streak)
    entries.improve(game.player_id, claimed)


@transaction.atomic
def recount(player_id: int) -> None:
    """Makes the player's totals, streaks and entries afresh from their stored results."""
    streak = lock_records(player_id)
    games = Game.objects.filter(player=player_id, move_count__gt=0).exclude(kind=Kind.PRACTICE)
    records = {
        (suits, relaxed): Record(player_id=player_id, suits=suits, relaxed=relaxed, played=played)
        for suits, relaxed, played in games.values_list("suits", "relaxed").annotate(Count("id"))
    }

    def every_claim() -> Iterator[Entry]:
        in_order = Result.objects.filter(player=player_id).order_by("finished_at", "id")
        for result in in_order.iterator():
            yield from _apply(records[result.suits, result.relaxed], result)
        yield from _count_dailies(streak)

    entries.replace(player_id, every_claim())
    Record.objects.filter(player=player_id).delete()
    Record.objects.bulk_create(records.values())


@transaction.atomic
def withdraw(player_id: int) -> None:
    """Takes a player who is being deleted out of the tallies, which no cascade reaches."""
    if DailyStreak.objects.select_for_update().filter(player=player_id).first():
        entries.replace(player_id, [])


def _record_for(game: Game) -> Record:
    return Record.objects.get_or_create(
        player_id=game.player_id, suits=game.suits, relaxed=game.relaxed
    )[0]


def _apply(record: Record, result: Result) -> Iterator[Entry]:
    """Adds the player's next result to the record, and yields what it claims on the boards."""
    record.won += result.won
    if result.won and not result.hinted:
        if record.best_score is None or result.score > record.best_score:
            record.best_score = result.score
        if result.seconds is not None and (
            record.best_seconds is None or result.seconds < record.best_seconds
        ):
            record.best_seconds = result.seconds
    if advance_win_streak(record, result):
        yield from claims.of_win_streak(record, result)
    yield from claims.of_result(result)


def _count_dailies(streak: DailyStreak) -> Iterator[Entry]:
    """From every date won, since yesterday's game may well be finished after today's."""
    won = Result.objects.filter(player=streak.pk, date__isnull=False, won=True, on_time=True)
    wins = [claims.DailyWin._make(row) for row in won.values_list("date", "pure", "too_fast")]
    streak.last_date, streak.length, streak.best = runs_of(win.date for win in wins)
    streak.save()
    return claims.of_daily_streak(wins)
