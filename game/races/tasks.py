from celery import shared_task

from game.races.services import computer


@shared_task
def plan_computer(seat_id: int) -> None:
    computer.plan(seat_id)
