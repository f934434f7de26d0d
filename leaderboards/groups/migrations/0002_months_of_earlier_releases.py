"""Stores each closed month's table as the release that was running showed it.

Both gave 10, 7, 5, 4, 3 and 2 points for a date's best ranked wins at one suit count. The second
gave 1 for any other daily played, and the first only for another ranked win, apart for each rule.
"""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from dateutil.rrule import MONTHLY, rrule
from django.db import migrations
from django.db.models import Q
from django.utils import timezone

DAY = datetime.timedelta(days=1)
POINTS_BY_PLACE = (10, 7, 5, 4, 3, 2)


def score_wins(wins: Iterable[Any]) -> dict[tuple[datetime.date, int], tuple[int, bool, Any]]:
    """(date, player) -> (points, first, game)."""
    by_date, scores = defaultdict(list), {}
    for win in wins:
        by_date[win["date"]].append(win)
    for date, field in by_date.items():
        keys = sorted((-win["score"], win["wall_seconds"]) for win in field)
        for win in field:
            ahead = keys.index((-win["score"], win["wall_seconds"]))
            points = POINTS_BY_PLACE[ahead] if ahead < len(POINTS_BY_PLACE) else 1
            scores[date, win["player"]] = (points, ahead == 0, win["game"])
    return scores


def store_months(apps: Any, schema_editor: Any) -> None:
    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(schema_editor.connection.alias)

    still_open = (timezone.now().date() - DAY).replace(day=1)
    changed_in = rows("leaderboards", "LeagueChange").values_list("month", flat=True).first()
    league_day = apps.get_model("groups", "LeagueDay")
    for group in rows("accounts", "Group"):
        members = rows("accounts", "Membership").filter(group=group, player__is_active=True)
        joined = {pk: at.date() for pk, at in members.values_list("player", "joined_at")}
        choices = rows("leaderboards", "LeagueSuits").filter(group=group).order_by("-since")
        theirs = Q(player__in=list(joined), date__lt=still_open)
        wins, played = defaultdict(list), defaultdict(list)
        ranked = rows("leaderboards", "Result").filter(theirs, ranked=True)
        fields = ("date", "player", "game", "suits", "relaxed", "score", "wall_seconds")
        for win in ranked.values(*fields):
            wins[win["date"].replace(day=1)].append(win)
        games = rows("play", "Game").filter(theirs, late=False, move_count__gt=0)
        for date, player, game in games.order_by("created_at").values_list("date", "player", "pk"):
            played[date.replace(day=1)].append((date, player, game))

        start = min([(group.created_at - DAY).date().replace(day=1), *wins])
        for month in (each.date() for each in rrule(MONTHLY, start, until=still_open - DAY)):
            if changed_in and month < changed_in:
                suits, at_two = 2, [win for win in wins[month] if win["suits"] == 2]
                # A group that only played relaxed keeps that table.
                scores = score_wins([win for win in at_two if not win["relaxed"]] or at_two)
            else:
                suits = next((one.suits for one in choices if one.since <= month), 2)
                present = {pk for pk, date in joined.items() if date.replace(day=1) <= month}
                scores = {
                    (date, pk): (1, False, game)
                    for date, pk, game in played[month]
                    if pk in present
                } | score_wins(
                    win for win in wins[month] if win["suits"] == suits and win["player"] in present
                )
            closed = rows("groups", "ClosedMonth").create(group=group, month=month, suits=suits)
            days = [
                league_day(
                    month=closed, date=date, player_id=pk, points=points, first=first, game_id=game
                )
                for (date, pk), (points, first, game) in scores.items()
            ]
            rows("groups", "LeagueDay").bulk_create(days, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("groups", "0001_initial"), ("leaderboards", "0005_one_time")]

    operations = [migrations.RunPython(store_months, migrations.RunPython.noop)]
