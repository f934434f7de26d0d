"""Celery's workers and schedule as threads of the web process, for `spider serve`."""

from threading import Thread

from celery.beat import Service
from celery.worker import WorkController
from django.conf import settings

from spider_site.celery import create_app
from spider_site.schedule import MonotonicScheduler


def start_workers_and_schedule() -> None:
    """A worker for each queue, so that no queue holds up another.

    The threads end with the process. A task cut short is sent again by its sweep.
    """
    for queue in settings.CELERY_TASK_QUEUES:
        # An app for each, because the choice of queues belongs to the app.
        worker = WorkController(
            app=create_app(),
            hostname=f"{queue}@embedded",
            queues=[queue],
            pool_cls="solo",
            concurrency=1,
            use_eventloop=False,  # there is only one for the whole process
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        Thread(target=worker.start, name=f"worker-{queue}", daemon=True).start()
    beat = Service(create_app(), scheduler_cls=MonotonicScheduler)
    Thread(target=beat.start, name="beat", daemon=True).start()
