"""Something kind, and true, about everyone who played in a week."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leaderboards.dailies.selectors.games import DailyGame, best_of
from leaderboards.groups.selectors import Standing


def praise(
    rows: list[Standing], games: list[DailyGame], before: Mapping[int, int]
) -> Iterator[str]:
    """For each row, what has been said least so far. `before` has the points of the week before."""
    by_player = defaultdict(list)
    for game in best_of(games):
        by_player[game.player_id].append(game)
    said = Counter[str]()
    for row in rows:
        true = dict(_good_things(row, by_player[row.player_id], before.get(row.player_id, 0)))
        subject = min(true, key=said.__getitem__)
        said[subject] += 1
        yield true[subject]


def _good_things(row: Standing, games: list[DailyGame], before: int) -> Iterator[tuple[str, str]]:
    """Each with its subject, the rarest first. Anyone who played has one."""
    wins = [game for game in games if game.attempt.won]
    if any(game.suits == 4 for game in wins):
        yield "four suits", _("Won at four suits.")
    if row.days == 7:
        yield "days", _("Played every day.")
    if 0 < before < row.points:
        yield "better", _("Did better than the week before.")
    if any(not game.attempt.first_attempt for game in wins):
        yield "again", _("Tried again, and won.")
    if any(game.attempt.pure for game in wins):
        yield "pure", _("Won without a hint.")
    if count := len(wins):
        words = ngettext("Won %(count)d daily.", "Won %(count)d dailies.", count)
        yield "wins", words % {"count": count}
    elif count := sum(game.attempt.progress.runs for game in games):
        words = ngettext("Completed %(count)d run.", "Completed %(count)d runs.", count)
        yield "runs", words % {"count": count}
    if row.days < 7 and (row.days > 1 or not wins):
        words = ngettext("Joined in on %(count)d day.", "Joined in on %(count)d days.", row.days)
        yield "days", words % {"count": row.days}
