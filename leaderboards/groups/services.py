"""Storing the league's months as they close, and the little that changes one afterwards."""

import datetime

from dateutil.rrule import MONTHLY, rrule
from django.db import transaction

from accounts.models import Group, Player
from game.play.days import DAY
from game.play.models import Game
from leaderboards.groups.models import ClosedMonth, LeagueDay
from leaderboards.groups.selectors import last_closed_month, members_in, work_out
from leaderboards.streaks import days_of_month


def close_months(group: Group) -> None:
    """Stores each of a locked group's months that has closed and isn't stored yet."""
    founded = (group.created_at - DAY).date().replace(day=1)  # its founder's date may be behind
    stored = set(group.closed_months.values_list("month", flat=True))
    for month in (each.date() for each in rrule(MONTHLY, founded, until=last_closed_month())):
        if month not in stored:
            closed = group.closed_months.create(month=month)
            scores = work_out(members_in(group.pk, month), month, days_of_month(month)[-1])
            rows = (LeagueDay(month=closed, **score._asdict()) for score in scores)
            LeagueDay.objects.bulk_create(rows, batch_size=500)


@transaction.atomic
def lock_and_close_months(group_id: int) -> None:
    if group := Group.objects.select_for_update(no_key=True).filter(pk=group_id).first():
        close_months(group)


@transaction.atomic
def reopen_if_played_on(closed: ClosedMonth) -> None:
    """For a month that is stored but isn't over, since a clock that was ahead closed it.

    Only new scores reopen it. Without them it may be the present clock that is wrong.
    """
    if Group.objects.select_for_update(no_key=True).filter(pk=closed.group_id).first():
        month, stored = closed.month, set(closed.days.values_list("player", "date"))
        scores = work_out(members_in(closed.group_id, month), month, days_of_month(month)[-1])
        if any((score.player_id, score.date) not in stored for score in scores):
            closed.delete()


def score_again(game: Game) -> None:
    """After a ruling on a daily's win: its date again, among those who played it then."""
    if game.date:
        theirs = {"days__player": game.player_id, "days__date": game.date}
        for closed in ClosedMonth.objects.filter(suits=None, **theirs):
            _score_date_again(closed, game.date)


@transaction.atomic
def _score_date_again(closed: ClosedMonth, date: datetime.date) -> None:
    days = {one.player_id: one for one in closed.days.filter(date=date)}
    for score in work_out(days, date, date):
        row = LeagueDay.objects.filter(pk=days[score.player_id].pk)
        row.update(points=score.points, first=score.first, game=score.game_id)


def move_league_days(guest: Player, player: Player) -> None:
    """Where both scored on one date, the better day stays."""
    own = {(one.month_id, one.date): one for one in player.league_days.all()}
    for brought in guest.league_days.filter(month__in={month for month, _ in own}):
        if rival := own.get((brought.month_id, brought.date)):
            min(brought, rival, key=lambda one: one.points).delete()
    guest.league_days.update(player=player)
