"""Reading a player's milestones."""

import uuid

from django.db.models import F

from accounts.models import Player
from leaderboards.milestones import AT_PAR, GOALS, Goal
from leaderboards.models import Milestone


def milestones_of(player: Player) -> list[tuple[Goal, Milestone]]:
    held = {row.name: row for row in player.milestones.all()}
    at_par = player.results.filter(was_at_par=True, moves__lte=F("game__deal__par"))
    if first := at_par.order_by("finished_at", "id").values_list("game", "finished_at").first():
        held[AT_PAR.name] = Milestone(done=1, game_id=first[0], reached_at=first[1])
    return [(goal, held.get(goal.name) or Milestone()) for goal in GOALS]


def reached_in(player: Player, game_id: uuid.UUID) -> list[str]:
    return [str(goal.label) for goal, row in milestones_of(player) if row.game_id == game_id]
