"""Reviewing finished games that nobody has asked about, in time that nobody else wants.

Only the decisions are judged. The solver isn't run, so no line is found or shown, and the deal
doesn't become known to its player.
"""

import logging
import os
import time
from collections.abc import Callable
from typing import Any

import psutil
from django.conf import settings
from django.db.models import F

from game.engine.notation import parse_move
from game.play.models import Game
from game.review.course import Course
from game.review.decisions import glance_at_chances, judge
from game.review.models import Review, Summary
from game.review.services import reviews_under_way
from game.review.summaries import keep_summary

logger = logging.getLogger(__name__)

BUSY_LOAD = 0.5
"""The load average, for each core, from which the machine counts as busy."""
TURN_SECONDS = 10
LOOK_UP_SECONDS = 0.2


class SomeoneWaits(Exception):
    """For a review that they asked for."""


class IdleReviewer:
    """After working it rests, so that it takes at most `IDLE_REVIEW_PERCENT` of one core."""

    def __init__(self) -> None:
        self.rests_until = self.looked_up_at = 0.0

    def take_turn(self) -> None:
        share = min(settings.IDLE_REVIEW_PERCENT / 100, 1)
        began = time.monotonic()
        if not share or began < self.rests_until or machine_is_busy():
            return
        waiting = Summary.objects.filter(tries_left__gt=0).order_by("-finished_at")
        try:
            while time.monotonic() - began < share * TURN_SECONDS:
                summary = waiting.select_related("game__deal").first()
                if summary is None or reviews_under_way().exists():
                    break
                self._review(summary)
        except SomeoneWaits:
            logger.debug("An idle review gave way to one that was asked for.")
        finally:
            self.rests_until = began + (time.monotonic() - began) / share

    def _review(self, summary: Summary) -> None:
        row, tries = Summary.objects.filter(pk=summary.pk), summary.tries_left
        # Counted first, so that a game that kills its worker isn't tried for ever.
        if not row.filter(tries_left=tries).update(tries_left=tries - 1):
            return
        try:
            keep_summary(summary.pk, judgement_of(summary.game, self._give_way))
        except SomeoneWaits:
            row.filter(costs__isnull=True).update(tries_left=F("tries_left") + 1)
            raise

    def _give_way(self, progress: float) -> None:
        if time.monotonic() - self.looked_up_at >= LOOK_UP_SECONDS:
            self.looked_up_at = time.monotonic()
            if reviews_under_way().exists():
                raise SomeoneWaits


def judgement_of(
    game: Game, report: Callable[[float], None] = lambda share: None
) -> dict[str, Any]:
    if (review := Review.objects.filter(game=game).first()) and review.judgement:
        return dict(review.judgement)
    course = Course(game.deal.order, list(map(parse_move, game.move_texts())), game.relaxed)
    return judge(course, glance_at_chances(course), report)


def machine_is_busy() -> bool:
    """Play, hints and the search for deals all show in the load, whichever process they are in."""
    return psutil.getloadavg()[0] >= BUSY_LOAD * (os.cpu_count() or 1)
