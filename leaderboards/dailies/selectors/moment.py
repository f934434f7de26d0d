"""What a player is told when a game ends: where they stand, and one best thing about it."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.play.progress import Progress
from leaderboards.boards import scopes
from leaderboards.dailies.selectors.day import day_of
from leaderboards.models import Result


def standing(result: Result) -> str | None:
    """For a daily, among the player's friends and groups."""
    company = scopes.company_of(result.player)
    if not (result.date and result.on_time) or len(company.members or ()) < 2:
        return None
    rows = day_of(company, result.date).rows
    if len(rows) < 2:
        return _("You are the first of your people to play.")
    place = next(row.place for row in rows if row.mine)
    facts = {"place": place, "count": len(rows), "name": rows[0].member.shown_name}
    if place == 1:
        return _("You lead the %(count)d of you who have played.") % facts
    return _("You are number %(place)d of %(count)d so far. %(name)s leads.") % facts


def highlight(result: Result, outcome: Mapping[str, Any]) -> str | None:
    """`outcome` is the rest of what the API says of the result."""
    return None if result.struck else next(_good_things(result, outcome), None)


def _good_things(result: Result, outcome: Mapping[str, Any]) -> Iterator[str]:
    """The rarest first."""
    for milestone in reversed(outcome["milestones"]):
        yield _("A milestone: %(milestone)s.") % {"milestone": milestone}
    if outcome["new_best_score"]:
        yield _("It is your best score at this suit count.")
    if outcome["new_best_time"]:
        yield _("It is your best time at this suit count.")
    if result.won and result.on_time and (days := outcome["daily_streak"]) > 1:
        words = ngettext(
            "That makes %(days)d day in a row.", "That makes %(days)d days in a row.", days
        )
        yield words % {"days": days}
    if result.won and result.rules.win_streak and (wins := outcome["win_streak"]) > 1:
        words = ngettext(
            "That makes %(wins)d win in a row.", "That makes %(wins)d wins in a row.", wins
        )
        yield words % {"wins": wins}
    if result.pure:
        yield _("You won without a hint, and never took back a new card.")
    if result.won:
        return
    progress = result.attempt.progress
    if runs := progress.runs:
        yield ngettext("You completed %(runs)d run.", "You completed %(runs)d runs.", runs) % {
            "runs": runs
        }
    if cards := Progress().face_down - progress.face_down:
        words = ngettext("You turned %(cards)d card.", "You turned %(cards)d cards.", cards)
        yield words % {"cards": cards}
