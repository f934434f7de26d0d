"""The web application, for `spider serve` and for gunicorn."""

import gc
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from game.live.asgi import with_streams
from spider_site.server.admission import Admission
from spider_site.server.open_files import make_room_for_streams
from spider_site.server.threads import ViewThreads

# The views are synchronous, and cost half as much on a fixed pool of threads as under Django's own
# ASGI handler.
views = ViewThreads(get_wsgi_application(), settings.WEB_THREADS)
admission = Admission(
    views,
    max_body=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
    max_waiting=settings.WEB_BACKLOG,
    max_seconds=settings.WEB_SECONDS,
    share=settings.FAIR_SHARE,
)
settings.LIVE_STREAMS_PER_PROCESS = make_room_for_streams(settings.LIVE_STREAMS_PER_PROCESS)
application = with_streams(admission)

# Every request would stall for 80 ms whenever the collector walked all that Django has loaded.
import_module(settings.ROOT_URLCONF)
gc.freeze()
