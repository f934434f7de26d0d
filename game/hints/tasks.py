import datetime
from typing import Any

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from game.engine.history import positions_along
from game.engine.notation import parse_solution
from game.hints import coaching, searching
from game.hints.models import Asked, Consultation, Question, Topic, coaching_key
from game.hints.services import situation_of
from game.play.models import Game, Status
from game.solver.advice import parse_situation

# A page that is waiting asks again several times a second.
ABANDONED_AFTER = datetime.timedelta(seconds=5)


@shared_task
def answer_question(question_id: int) -> None:
    open_question = Question.objects.filter(pk=question_id, answer__isnull=True)

    def wanted() -> Question | None:
        question = open_question.select_related("game").first()
        return question if question and question.is_current() and _awaited(question) else None

    question = wanted()
    if question is None:
        answer = None
    elif question.topic == Topic.COACH:
        answer = _coach(question)
    else:
        answer = searching.search(question.game, lambda: wanted() is not None)
    if answer:
        open_question.update(answer=answer)
    else:
        open_question.delete()


@shared_task
def answer_consultation(consultation_id: int) -> None:
    unanswered = Consultation.objects.filter(pk=consultation_id, answer__isnull=True)
    if (asked := unanswered.first()) and _awaited(asked):
        answer = coaching.think(parse_situation(asked.view), parse_solution(asked.about))
        unanswered.update(answer=answer)
    else:
        unanswered.delete()


def _awaited(asked: Asked) -> bool:
    return timezone.now() - asked.asked_at < ABANDONED_AFTER


def _coach(question: Question) -> dict[str, Any]:
    """Also answers ahead, for each position on the way through the best plan."""
    game = question.game
    situation = situation_of(game)
    answer = coaching.think(situation, parse_solution(question.about))
    if question.about or not answer["plans"]:
        return answer
    moves = parse_solution(answer["plans"][0]["moves"])
    way = positions_along(game.position, moves, game.relaxed)[1:-1]
    ahead = [
        Question(game=game, topic=Topic.COACH, key=coaching_key(position), answer=rest)
        for position, rest in zip(way, coaching.answers_along(situation, answer), strict=True)
    ]
    with transaction.atomic():
        if Game.objects.select_for_update().filter(pk=game.pk, status=Status.PLAYING).exists():
            # An older plan's step must not lead off this one, or the two could go in a circle.
            game.questions.filter(topic=Topic.COACH, answer__isnull=False).delete()
            Question.objects.bulk_create(ahead, ignore_conflicts=True)
    return answer
