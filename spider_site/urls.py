from django.conf import settings
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path

from spider_site.api_page import api_page
from spider_site.server.errors import no_such_route, server_error
from spider_site.server.openapi import Description
from spider_site.server.status import status_page
from spider_site.views import about_the_site

api: list[URLPattern | URLResolver] = [
    # Routes are tried in order, and nearly every request is a move.
    path("", include("game.play.api")),
    path("", include("accounts.api")),
    path("", include("game.deals.api")),
    path("", include("game.hints.api")),
    path("", include("game.review.api")),
    path("", include("game.live.api")),
    *(path("", include(f"{app}.api")) for app in settings.CONTESTS),
    path("", include("game.puzzles.api")),
    path("", include("leaderboards.api")),
    path("openapi.json", Description.as_view(), name="openapi"),
]

urlpatterns = [
    path("api/v1/", include(api)),
    re_path(r"^api/", no_such_route),
    path("api", api_page, name="api-page"),
    path("about", about_the_site, {"template": "about/about.html"}, name="about"),
    path("privacy", about_the_site, {"template": "about/privacy.html"}, name="privacy"),
    path("", include("accounts.urls")),
    path("", include("accounts.social.urls")),
    path("admin/status/", admin.site.admin_view(status_page), name="status"),
    path("admin/", admin.site.urls),
    path("", include("game.review.urls")),
    path("", include("game.table.urls")),
    *(path("", include(f"{app}.urls")) for app in settings.CONTESTS),
    path("", include("game.puzzles.urls")),
    path("", include("leaderboards.urls")),
]

handler500 = server_error
