"""Keeping a player's records up as their games start and finish."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Count, F, Max
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Player
from accounts.social.selectors import companion_ids
from game.engine.history import History
from game.live.events import nudge_players
from game.play.days import skipped_dates
from game.play.models import Game
from game.play.selectors import counted_games
from leaderboards import milestones
from leaderboards.boards.definitions import claims
from leaderboards.boards.measures import LatestResult
from leaderboards.models import ClockStep, DailyStreak, Entry, Milestone, Record, Result
from leaderboards.services import entries, results
from leaderboards.streaks import DailyWin, advance_win_streak, runs_of
from spider_site.lib.downloads import in_batches
from spider_site.lib.steps import portions, step

RESULTS_AT_ONCE = 500
ENTRIES_A_STEP = 200
TRIES_WITHOUT_THE_LOCK = 3
AS_PLAYED = (Coalesce("game__clock_step__counts_at", "finished_at"), "id")

Figure = TypeVar("Figure", int, float)


def lock_records(player_id: int) -> DailyStreak:
    """Take it after any lock on the player or on their games."""
    return DailyStreak.objects.select_for_update().get_or_create(player_id=player_id)[0]


def count_start(game: Game) -> None:
    if game.counts:
        lock_records(game.player_id)
        record = _record_for(game)
        record.played += 1
        record.save(update_fields=["played"])
        _tell_friends(game)


def count_finish(game: Game, history: History) -> None:
    if not game.counts:
        return
    streak = lock_records(game.player_id)
    result = results.result_of(game, history)
    result.save()
    _tell_friends(game)
    is_latest = _place_last(result)
    if game.guest_id or streak.stale or not is_latest:
        recount(game.player_id)  # it isn't the next step of the streak that the record holds
        return
    record = _record_for(game)
    daily_wins = _count_dailies(streak) if result.won and result.on_time else ()
    claimed = list(_apply(record, record, result, daily_wins))
    record.save()
    entries.improve(game.player_id, claimed)
    if result.won:
        _advance_milestones(result, daily_wins)


def _place_last(result: Result) -> bool:
    """Puts it after any result that is dated in the future, and says whether it is the latest."""
    later = Result.objects.filter(player=result.player_id, finished_at__gt=result.finished_at)
    latest = later.aggregate(at=Max("finished_at"))["at"]
    if latest is None or latest <= timezone.now():
        return latest is None
    steps = ClockStep.objects.filter(game__player=result.player_id, counts_at__gt=latest)
    latest = steps.aggregate(at=Max("counts_at", default=latest))["at"]
    ClockStep.objects.create(game=result.game, counts_at=latest + datetime.timedelta.resolution)
    return True


def _advance_milestones(win: Result, daily_wins: Sequence[DailyWin]) -> None:
    held = {row.name: row for row in Milestone.objects.filter(player=win.player_id)}
    calendar = milestones.Calendar(skipped_dates(win.player_id) if daily_wins else (), daily_wins)
    Milestone.objects.bulk_create(
        milestones.advance(held, win, calendar),
        update_conflicts=True,
        unique_fields=["player", "name"],
        update_fields=["done", "game_id", "reached_at"],
    )


def recount(player_id: int) -> None:
    """Makes the player's totals, streaks and entries afresh from their stored results."""
    now_or_in_steps(player_id, partial(recount_in_steps, player_id))


def now_or_in_steps(player_id: int, work: Callable[[], object], is_long: bool = False) -> None:
    """Long work on a player's records waits for the caller's commit, so that it can go in steps.

    They are marked stale meanwhile. If the process dies, `rebuild_stale` finishes the job.
    """
    if not is_long and Result.objects.filter(player=player_id).count() <= RESULTS_AT_ONCE:
        with transaction.atomic():
            lock_records(player_id)
            work()
        return
    with transaction.atomic():
        lock_records(player_id)
        streak = DailyStreak.objects.filter(player=player_id)
        was_fresh = streak.filter(stale=False).update(stale=True)

    def after_commit() -> None:
        work()
        if was_fresh:
            streak.update(stale=False)

    transaction.on_commit(after_commit, robust=True)


def recount_in_steps(player_id: int) -> None:
    """Counts with no lock, and starts again if a game began or ended meanwhile."""
    for _ in range(TRIES_WITHOUT_THE_LOCK):
        if _try_to_recount(player_id):
            return
    with transaction.atomic():
        lock_records(player_id)
        _try_to_recount(player_id)


def _try_to_recount(player_id: int) -> bool:
    version = _version(player_id)
    records, reached, changes = _count_afresh(player_id)
    *earlier, last = [*portions(((each, 1) for each in changes), ENTRIES_A_STEP)] or [[]]
    for portion in (*earlier, last):
        with step():
            streak = lock_records(player_id)
            if _version(player_id) != version:
                return False
            entries.apply(player_id, portion)
            if portion is last:
                _count_dailies(streak)
                Record.objects.filter(player=player_id).delete()
                Record.objects.bulk_create(records)
                Milestone.objects.filter(player=player_id).delete()
                Milestone.objects.bulk_create(reached)
    return True


def _version(player_id: int) -> object:
    """It differs after a game is counted, and after a recount, which gives records new ids."""
    records = Record.objects.filter(player=player_id).values_list("pk", "played")
    return set(records), Result.objects.filter(player=player_id).count()


def _count_afresh(player_id: int) -> tuple[list[Record], list[Milestone], list[entries.Change]]:
    games = counted_games(player_id)
    records = {
        (suits, relaxed): Record(player_id=player_id, suits=suits, relaxed=relaxed, played=played)
        for suits, relaxed, played in games.values_list("suits", "relaxed").annotate(Count("id"))
    }
    reached: dict[str, Milestone] = {}
    calendar = milestones.Calendar(skipped_dates(player_id))

    def every_claim() -> Iterator[Entry]:
        in_order = Result.objects.filter(player=player_id).order_by(*AS_PLAYED)
        daily_wins = _daily_wins(player_id)
        guests: defaultdict[tuple[int, int, bool], Record] = defaultdict(Record)
        for result in in_batches(in_order.annotate(guest=F("game__guest_id"))):
            # One that is missing began after the games were counted, and `_version` will tell.
            record = records.get((result.suits, result.relaxed)) or Record()
            streaks = guests[result.guest, result.suits, result.relaxed] if result.guest else record
            yield from _apply(record, streaks, result, daily_wins)
            daily_wins = ()  # once is enough
            if result.won:
                milestones.advance(reached, result, calendar)

    changes = entries.changes_for(player_id, every_claim())
    return list(records.values()), list(reached.values()), changes


@transaction.atomic
def withdraw(instance: Player, **kwargs: Any) -> None:
    """Takes a player who is being deleted out of the tallies, which no cascade reaches."""
    if DailyStreak.objects.select_for_update().filter(player=instance).first():
        entries.replace(instance.pk, [])


def _tell_friends(game: Game) -> None:
    if game.date:
        nudge_players(companion_ids(game.player) | {game.player_id}, "daily")


def _record_for(game: Game) -> Record:
    return Record.objects.get_or_create(
        player_id=game.player_id, suits=game.suits, relaxed=game.relaxed
    )[0]


def _apply(
    record: Record, streaks: Record, result: Result, daily_wins: Sequence[DailyWin]
) -> Iterator[Entry]:
    """Adds the player's next result to the record, and gives what it claims on the boards.

    `streaks` is the same record, except for a game that a guest brought.
    """
    record.won += result.won
    if not result.hinted:
        record.unaided_finished += 1
        record.unaided_won += result.won
    if not result.undo:
        record.no_undo_finished += 1
        record.no_undo_won += result.won
    if result.won and not result.hinted:
        record.best_score = _best(max, record.best_score, result.score)
        record.best_seconds = _best(min, record.best_seconds, result.seconds)
        if not result.undo:
            record.no_undo_best_score = _best(max, record.no_undo_best_score, result.score)
            record.no_undo_best_seconds = _best(min, record.no_undo_best_seconds, result.seconds)
    streak_grew = advance_win_streak(streaks, result)
    record.best_win_streak = max(record.best_win_streak, streaks.win_streak)
    record.no_undo_best_streak = max(record.no_undo_best_streak, streaks.no_undo_streak)
    return claims(LatestResult(result, streaks, streak_grew, daily_wins))


def _best(
    choose: Callable[[Figure, Figure], Figure], held: Figure | None, new: Figure | None
) -> Figure | None:
    if held is None or new is None:
        return new if held is None else held
    return choose(held, new)


def _count_dailies(streak: DailyStreak) -> Sequence[DailyWin]:
    """From every date won, since yesterday's game may well be finished after today's."""
    wins = _daily_wins(streak.pk)
    streak.last_date, streak.length, streak.best = runs_of(
        (win.date for win in wins), skipped_dates(streak.pk)
    )
    streak.save()
    return wins


def _daily_wins(player_id: int) -> Sequence[DailyWin]:
    won = Result.objects.filter(player=player_id, date__isnull=False, won=True, on_time=True)
    return [DailyWin._make(row) for row in won.values_list(*DailyWin._fields)]
