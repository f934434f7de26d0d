import time
import uuid
from functools import partial

from celery import shared_task
from django.db.models import Q
from django.utils import timezone

from game.deals import pars
from game.engine.notation import parse_move
from game.review.analysis import analyse
from game.review.models import Review
from game.review.services import SILENT_FOR, reviews_under_way

REPORT_SECONDS = 0.4


@shared_task
def write_review(game_id: str) -> None:
    row = Review.objects.filter(pk=uuid.UUID(game_id), analysis__isnull=True)
    unattended = Q(worked_at__isnull=True) | Q(worked_at__lt=timezone.now() - SILENT_FOR)
    if not row.filter(unattended).update(worked_at=timezone.now()):
        return
    game = row.select_related("game__deal").get().game
    reported = time.monotonic()

    def report(progress: float) -> None:
        nonlocal reported
        if time.monotonic() - reported > REPORT_SECONDS:
            row.update(progress=progress, worked_at=timezone.now())
            reported = time.monotonic()

    moves = [parse_move(text) for text in game.move_texts()]
    lower_par = partial(pars.lower_par, game.deal)
    analysis = analyse(game.deal.order, moves, game.relaxed, game.deal.par_line, report, lower_par)
    row.update(analysis=analysis, progress=1)


@shared_task
def improve_par() -> None:
    """Work for the reviews' worker while it has nothing else to do."""
    if not reviews_under_way().exists():
        pars.search_next_par()
