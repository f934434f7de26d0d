"""The Celery application: `celery -A spider_site worker`."""

from typing import Any

from celery import Celery, signals


def create_app() -> Celery:
    created = Celery("spider_site", set_as_current=False)
    created.config_from_object("django.conf:settings", namespace="CELERY")
    created.autodiscover_tasks()
    return created


app = create_app()
app.set_default()


@signals.setup_logging.connect
def keep_django_logging(**kwargs: Any) -> None:
    """That this receiver exists is what stops Celery from setting up a log format of its own."""
