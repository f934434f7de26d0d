"""A date's results among friends or a group, for the daily, the boards and a group's home."""

import datetime
from typing import Any, NamedTuple

from django.utils import timezone

from game.deals.models import closing_time
from leaderboards.boards.scopes import Scope
from leaderboards.models import Emoji
from leaderboards.selectors import attempts, groups
from leaderboards.selectors.attempts import Placing

ABSENT_SHOWN = 12
SHOWN_OF_OTHERS = 4
# A move in a daily sends no event, which would slow every move. So the page asks.
SECONDS_WHILE_PLAYED, SECONDS_WHILE_OPEN = 5, 30


class Sheet(NamedTuple):
    """The list for one suit count."""

    suits: int
    rows: list[tuple[Placing, list[groups.Cheer]]]
    left_out: int
    may_watch: bool
    may_compare: bool


def of_day(scope: Scope, date: datetime.date, order: list[int], most: int | None) -> dict[str, Any]:
    """For `parts/day.html`: `most` rows of the first suit count, a few of the rest, and mine."""
    day, cheers = attempts.day_of(scope, date), groups.cheers(scope, date)
    closed = timezone.now() >= closing_time(date)
    own = [one for one in day.attempts if scope.viewer and one.player_id == scope.viewer.pk]
    sheets = []
    for suits in filter(day.placings.get, order):
        every = day.placings[suits]
        room = len(every) if most is None else most if suits == order[0] else SHOWN_OF_OTHERS
        shown = [one for at, one in enumerate(every) if at < room or one.mine]
        ended = [one for one in own if one.suits == suits and not one.last_move_at]
        sheet = Sheet(
            suits,
            rows=[(one, cheers.get((one.best.player_id, suits), [])) for one in shown],
            left_out=len(every) - len(shown),
            may_watch=closed or any(one.won for one in ended),
            may_compare=bool(ended),
        )
        sheets.append(sheet)
    waits = [
        SECONDS_WHILE_PLAYED if one.at_the_table else SECONDS_WHILE_OPEN
        for one in day.attempts
        if one.last_move_at and not closed
    ]
    return {
        "sheets": sheets,
        "absent": day.absent[:ABSENT_SHOWN],
        "more_absent": max(0, len(day.absent) - ABSENT_SHOWN),
        "refresh_in": min(waits, default=None),
        "closed": closed,
        "with_actions": scope.group_id or any(sheet.may_compare for sheet in sheets),
        "emojis": scope.group_id and list(Emoji),
    }
