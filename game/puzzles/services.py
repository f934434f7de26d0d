"""Tries at puzzles and lessons. Each is replayed here, whatever the browser made of it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from openskill.models import PlackettLuce
from rest_framework.exceptions import NotFound

from accounts.models import Player
from accounts.services.players import lock_player
from game.engine.goals import Task
from game.engine.history import IllegalLine
from game.engine.moves import Forward
from game.engine.notation import format_moves
from game.puzzles import catalogue
from game.puzzles.lessons import LESSONS
from game.puzzles.models import PlayerStrength, PuzzleStrength
from game.puzzles.selectors import puzzle_or_404, strength_of
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Refusal

DOUBT_ABOUT_AN_ESTIMATE = 120.0
# On the scale of chess ratings. `tau` keeps a rating able to follow a player who improves.
_model = PlackettLuce(beta=120.0, tau=12.0)


class Outcome(NamedTuple):
    solved: bool
    rating: int
    rating_change: int | None
    """None unless this was the first try."""


@transaction.atomic
def try_puzzle(player: Player, number: int, moves: Sequence[Forward]) -> Outcome:
    """A line that stops short of the goal, even an empty one, gives the puzzle up."""
    solved = _replay(player, puzzle_or_404(number).task, moves)
    player = lock_player(player)
    strength = strength_of(player)
    if player.puzzle_tries.filter(number=number).exists():
        return Outcome(solved, round(strength.mu), None)
    before = round(strength.mu)
    _rate(strength, number, solved)
    change = round(strength.mu) - before
    player.puzzle_tries.create(
        number=number, moves=format_moves(moves), solved=solved, rating_change=change
    )
    return Outcome(solved, round(strength.mu), change)


@transaction.atomic
def try_lesson(player: Player, slug: str, moves: Sequence[Forward]) -> bool:
    if slug not in LESSONS:
        raise NotFound(_("There is no such lesson."))
    if solved := _replay(player, LESSONS[slug].task, moves):
        lock_player(player).lessons.get_or_create(slug=slug)
    return solved


def move_progress(guest: Player, player: Player) -> None:
    """Where both have a first try or a rating, the account's stands."""
    guest.puzzle_tries.exclude(number__in=player.puzzle_tries.values("number")).update(
        player=player
    )
    guest.lessons.exclude(slug__in=player.lessons.values("slug")).update(player=player)
    if guests := PlayerStrength.objects.filter(player=guest).values("mu", "sigma").first():
        PlayerStrength.objects.get_or_create(player=player, defaults=dict(guests))


def _replay(player: Player, task: Task, moves: Sequence[Forward]) -> bool:
    rate_limits.spend("tries at puzzles", player.pk)
    try:
        return task.is_solved_by(moves)
    except IllegalLine as error:
        raise Refusal(str(error), "illegal_move", at=error.at) from None


def _rate(strength: PlayerStrength, number: int, solved: bool) -> None:
    estimate = {"mu": catalogue.summaries()[number].estimate, "sigma": DOUBT_ABOUT_AN_ESTIMATE}
    puzzle, _ = PuzzleStrength.objects.select_for_update().get_or_create(estimate, number=number)
    sides = [[_model.rating(side.mu, side.sigma)] for side in (strength, puzzle)]
    (own,), (puzzles,) = _model.rate(sides, scores=[float(solved), float(not solved)])
    strength.mu, strength.sigma = own.mu, own.sigma
    strength.save()
    # A program would make every puzzle look easy.
    if not strength.player.bot:
        puzzle.mu, puzzle.sigma = puzzles.mu, puzzles.sigma
        puzzle.save()
