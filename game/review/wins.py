"""Hands the wins that reviews found to the hints of a game that tries the deal again."""

from collections.abc import Sequence

from django.db.models import Q

from game.deals.selectors import is_open_daily
from game.engine.notation import parse_move, parse_solution
from game.engine.position import Position
from game.hints.hooks import Win
from game.play.models import Game
from game.review.course import Course, Ways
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
    return [win for review in chosen if (win := _win(game, review, trail))]


def _win(game: Game, review: Review, trail: Sequence[Position]) -> Win | None:
    course = Course(game.deal.order, [*map(parse_move, review.game.move_texts())], game.relaxed)
    analysis = review.analysis or {}
    # A win of an open daily that anyone was shown must be noted, and only `winning_line` is.
    others = [] if is_open_daily(game.deal) else analysis.get("other_wins", [])
    found = filter(None, [analysis.get("winning_line"), *others])
    endings = {course.positions[each["at"]]: parse_solution(each["moves"]) for each in found}
    if course.main[-1].won:
        endings[course.main[-1]] = ()
    ways: Ways = {}
    for goal in endings:
        course.mark_ways_to(goal, ways)
    if (start := next((each for each in trail if each in ways), None)) is None:
        return None
    position, line = start, []
    while way := ways[position]:
        move, position = way
        line.append(move)
    return start, [*line, *endings[position]]
