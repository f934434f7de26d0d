import datetime

from celery import shared_task
from django.utils import timezone

from game.hints import coaching, searching
from game.hints.models import Question, Topic, position_key

# A page that is waiting asks again several times a second.
ABANDONED_AFTER = datetime.timedelta(seconds=5)


@shared_task
def answer_question(question_id: int) -> None:
    open_question = Question.objects.filter(pk=question_id, answer__isnull=True)

    def wanted() -> Question | None:
        question = open_question.select_related("game").first()
        if question and (
            question.key == position_key(question.game.position)
            and timezone.now() - question.asked_at < ABANDONED_AFTER
        ):
            return question
        return None

    question = wanted()
    if question is None:
        answer = None
    elif question.topic == Topic.COACH:
        answer = coaching.suggest(question.game)
    else:
        answer = searching.search(question.game, lambda: wanted() is not None)
    if answer:
        open_question.update(answer=answer)
    else:
        open_question.delete()
