"""Reading one player's own records. Every page and the API take their figures from here."""

from collections import Counter
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from game.deals.selectors import current_dates
from game.engine.cards import SUIT_COUNTS
from game.play.days import DAY, skipped_dates, still_counts
from game.play.models import Status
from game.play.selectors import counted_games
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


class Only(TextChoices):
    """The filter on Me and the history."""

    ALL = "all", _("All games")
    UNAIDED = "unaided", _("Without hints")
    NO_UNDO = "no-undo", _("With no undo")

    @property
    def condition(self) -> Q:
        """On games, or on results."""
        return {Only.ALL: Q(), Only.UNAIDED: Q(hinted=False), Only.NO_UNDO: Q(undo=False)}[self]


class Figures(NamedTuple):
    suits: int
    relaxed: bool
    played: int
    won: int
    best_score: int | None
    best_seconds: float | None
    win_streak: int
    best_win_streak: int


def records_of(player: Player, only: Only = Only.ALL) -> dict[tuple[int, bool], Figures]:
    """By suit count and rule, with empty figures for each that has not been played."""
    stored = {(record.suits, record.relaxed): record for record in player.records.all()}
    under_way = Counter[tuple[int, bool]]()
    if only != Only.ALL:
        games = counted_games(player.pk).filter(only.condition, status=Status.PLAYING)
        under_way.update(games.values_list("suits", "relaxed"))
    return {
        key: _figures(stored.get(key) or Record(suits=key[0], relaxed=key[1]), only, under_way[key])
        for key in ((suits, relaxed) for relaxed in (False, True) for suits in SUIT_COUNTS)
    }


def _figures(record: Record, only: Only, under_way: int) -> Figures:
    figures = Figures._make(getattr(record, name) for name in Figures._fields)
    if only == Only.UNAIDED:  # A win with a hint adds nothing to any best or streak.
        return figures._replace(played=record.unaided_finished + under_way, won=record.unaided_won)
    if only == Only.NO_UNDO:
        return figures._replace(
            played=record.no_undo_finished + under_way,
            won=record.no_undo_won,
            best_score=record.no_undo_best_score,
            best_seconds=record.no_undo_best_seconds,
            win_streak=record.no_undo_streak,
            best_win_streak=record.no_undo_best_streak,
        )
    return figures


class Choices(NamedTuple):
    filters: list[Only]
    relaxed: bool


def choices_of(player: Player, chosen: Only) -> Choices:
    """What is worth offering: each choice waits for a game that it would tell apart."""
    records = list(player.records.all())
    useful = {
        Only.ALL: True,
        Only.UNAIDED: any(record.unaided_won < record.won for record in records),
        Only.NO_UNDO: any(record.no_undo_finished for record in records),
    }
    filters = [only for only in Only if useful[only] or only == chosen]
    return Choices(filters, any(record.relaxed and record.played for record in records))


def stats(player: Player) -> dict[str, Any]:
    return {"daily_streak": daily_streak(player), "records": list(records_of(player).values())}


def results_at(player: Player, suits: int, relaxed: bool) -> QuerySet[Result]:
    # Django writes `relaxed=False` as `NOT relaxed`, for which SQLite uses no index.
    return player.results.filter(suits=suits, relaxed__in=[relaxed])


def unaided_wins(player: Player, suits: int, relaxed: bool, order: str) -> QuerySet[Result]:
    return results_at(player, suits, relaxed).filter(UNAIDED_WINS).order_by(*ORDERS[order])


def outcome(result: Result) -> dict[str, Any]:
    """What a finished game meant for its player's records."""
    player = result.player
    eligible = result.won and not result.hinted
    earlier = unaided_wins(player, result.suits, result.relaxed, "score").filter(
        # One that is dated in the future ended before the clock was set back.
        Q(finished_at__lte=result.finished_at) | Q(finished_at__gt=timezone.now())
    )
    earlier = earlier.exclude(finished_at__gte=result.finished_at, pk__gte=result.pk)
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
    first, *_between, last = current_dates()
    # Today's win mustn't hide a longer run that still waits for yesterday's. Nor may a win at a
    # date to come, which is what a server's clock leaves when it has jumped ahead and back.
    may_hide = stored.length < stored.best and stored.last_date - stored.length * DAY >= first
    if may_hide or stored.last_date > last:
        earliest = first - (stored.best + len(skipped) + 1) * DAY
        won = player.results.filter(won=True, on_time=True, date__range=(earliest, last))
        runs = list(all_runs(filter(None, won.values_list("date", flat=True)), skipped))
    alive = (
        run.length
        for run in runs
        if run.last_date and still_counts(player, next_date(run.last_date, skipped))
    )
    return Streak(max(alive, default=0), stored.best)
