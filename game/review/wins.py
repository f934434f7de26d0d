"""Hands the wins that reviews found to the hints of a game that tries the deal again."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from game.deals.selectors import is_open_daily
from game.engine.moves import Forward
from game.engine.notation import parse_move, parse_solution
from game.engine.position import Position
from game.hints.hooks import Win
from game.play.models import Game
from game.review.course import Course
from game.review.models import Review

REVIEWS_READ = 10


def reviewed_wins(game: Game, trail: Sequence[Position]) -> list[Win]:
    """From each review, a win from the first position of the trail that it has one for."""
    reviews = Review.objects.filter(
        game__deal=game.deal, game__relaxed=game.relaxed, analysis__isnull=False
    ).select_related("game")
    own = Q(game__player=game.player_id) | Q(asked_by=game.player_id)
    latest = reviews.order_by("-sent_at")
    chosen = [*latest.filter(own)[:REVIEWS_READ], *latest.exclude(own)[:REVIEWS_READ]]
    wins: list[Win] = []
    for review in chosen:
        lines = _lines(game, review.game, review.analysis or {})
        wins += [(position, lines[position]) for position in trail if position in lines][:1]
    return wins


def _lines(
    game: Game, reviewed: Game, analysis: dict[str, Any]
) -> dict[Position, Sequence[Forward]]:
    course = Course(game.deal.order, [*map(parse_move, reviewed.move_texts())], game.relaxed)
    # A win of an open daily that anyone was shown must be noted, and only the first of these is.
    others = [] if is_open_daily(game.deal) else analysis.get("other_wins", [])
    found = filter(None, [analysis.get("winning_line"), *others])
    onward = {course.positions[each["at"]]: parse_solution(each["moves"]) for each in found}
    if course.main[-1].won:
        onward[course.main[-1]] = ()
    return course.lines_by_way_of(onward)
