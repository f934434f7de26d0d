import time
import uuid
from bisect import bisect_right
from functools import partial

from celery import shared_task
from django.utils import timezone

from game.deals import pars
from game.engine.notation import parse_move, parse_solution
from game.review import hooks
from game.review.analysis import analyse
from game.review.course import Course
from game.review.decisions import glance_at_chances, judge
from game.review.idle import IdleReviewer, machine_is_busy
from game.review.models import UNFINISHED, Review
from game.review.services import SILENT_FOR, reviews_under_way
from game.review.summaries import keep_summary
from spider_site.lib.clock import recently

REPORT_SECONDS = 0.4
JUDGING_SHARE = 0.2

idle_reviewer = IdleReviewer()


@shared_task
def write_review(game_id: str) -> None:
    row = Review.objects.filter(UNFINISHED, pk=uuid.UUID(game_id))
    if not row.exclude(worked_at__range=recently(SILENT_FOR)).update(worked_at=timezone.now()):
        return
    review = row.select_related("game__deal").get()
    game = review.game
    reported = time.monotonic()

    def report(progress: float) -> None:
        nonlocal reported
        if time.monotonic() - reported > REPORT_SECONDS:
            row.update(progress=progress, worked_at=timezone.now())
            reported = time.monotonic()

    course = Course(game.deal.order, list(map(parse_move, game.move_texts())), game.relaxed)
    chances = glance_at_chances(course)
    row.update(chances=chances)
    judgement = judge(course, chances, lambda share: report(JUDGING_SHARE * share))
    row.update(judgement=judgement)
    keep_summary(game.pk, judgement)
    if review.analysis is None:
        found = analyse(
            course,
            game.deal.par_line,
            lambda share: report(JUDGING_SHARE + (1 - JUDGING_SHARE) * share),
            partial(pars.lower_par, game.deal),
        )
        if shown := found["winning_line"]:
            played = course.line[: bisect_right(course.standing, shown["at"])]
            hooks.line_shown(game.deal, [*played, *parse_solution(shown["moves"])], game.relaxed)
        row.update(analysis=found, progress=1)


@shared_task
def review_when_idle() -> None:
    idle_reviewer.take_turn()


@shared_task
def improve_par() -> None:
    """Work for the reviews' worker while it, and the machine, have nothing else to do."""
    if not (machine_is_busy() or reviews_under_way().exists()):
        pars.search_next_par()
