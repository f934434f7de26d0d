"""The web application: `uvicorn spider_site.asgi:application`."""

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from game.live.asgi import with_streams
from spider_site.admission import Admission

# The views are synchronous, and cost half as much on a fixed pool of threads as under Django's own
# ASGI handler.
views = WSGIMiddleware(get_wsgi_application(), workers=settings.WEB_THREADS)  # type: ignore[arg-type]
application = with_streams(
    Admission(views, settings.DATA_UPLOAD_MAX_MEMORY_SIZE, settings.WEB_BACKLOG)
)
