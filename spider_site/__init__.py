import os

# For every way in: `spider`, gunicorn and Celery.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spider_site.settings")
