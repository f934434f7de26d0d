# Loaded with Django, so that every `shared_task` is sent through this app.
from spider_site.celery import app as celery_app

__all__ = ["celery_app"]
