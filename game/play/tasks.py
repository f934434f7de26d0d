from celery import shared_task

from game.play.services.packing import pack_some


@shared_task
def pack_moves() -> None:
    """It goes to the back of the queue after each step, so a backlog holds up no other task."""
    if pack_some():
        pack_moves.delay()
