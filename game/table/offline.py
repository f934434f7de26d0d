"""What lets a browser install the table as an app, and open it with no network."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page

from game.table.views import render_table

TABLE_ENTRIES = ("src/entries/site.css", "src/entries/site.ts", "src/entries/table.ts")
PUZZLES_ENTRY = "src/entries/puzzles.ts"
WORKER_ENTRY = "src/entries/service-worker.ts"
THEME_COLOUR = "#0d3323"


@gzip_page
def shell(request: HttpRequest) -> HttpResponse:
    """The table with nothing personal on it, for the service worker to keep."""
    return render_table(
        request,
        config={"visitor": False},
        context={"user": AnonymousUser(), "messages": (), "cached": True},
    )


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker looks after only the paths below its own."""
    manifest_path = Path(settings.DJANGO_VITE["default"]["manifest_path"])
    chunks = json.loads(manifest_path.read_bytes())
    built = {name for entry in TABLE_ENTRIES for name in _files(chunks, entry)}
    files = [*map(static, sorted(built)), static("icon.svg")]
    # Another language makes another version, which keeps the pages again in that language.
    if (language := get_language()) != settings.LANGUAGE_CODE:
        files.append(reverse("table:catalogue", args=[language]))
    for_puzzles = [*map(static, sorted(set(_files(chunks, PUZZLES_ENTRY)) - built))]
    version = hashlib.sha256(" ".join(files + for_puzzles).encode()).hexdigest()[:12]
    script = (manifest_path.parent / chunks[WORKER_ENTRY]["file"]).read_text(encoding="utf-8")
    named = {"OFFLINE_FILES": files, "PUZZLE_FILES": for_puzzles, "OFFLINE_VERSION": version}
    constants = "".join(f"const {name} = {json.dumps(each)};\n" for name, each in named.items())
    return HttpResponse(constants + script, content_type="text/javascript")


def _files(chunks: dict[str, Any], name: str) -> Iterator[str]:
    chunk = chunks[name]
    yield from (chunk["file"], *chunk.get("css", ()), *chunk.get("assets", ()))
    for imported in chunk.get("imports", ()):
        yield from _files(chunks, imported)


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    description = {
        "name": _("Spider Solitaire"),
        "short_name": "Spider",
        "id": "/",
        "start_url": "/",
        "display": "standalone",
        "theme_color": THEME_COLOUR,
        "background_color": THEME_COLOUR,
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")
