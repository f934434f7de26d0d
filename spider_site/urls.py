from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView

from spider_site.server.errors import no_such_route, server_error

api: list[URLPattern | URLResolver] = [
    path("", include("accounts.api")),
    path("", include("game.deals.api")),
    path("", include("game.play.api")),
    path("", include("game.hints.api")),
    path("", include("game.review.api")),
    path("", include("game.live.api")),
    path("", include("game.races.api")),
    path("", include("game.challenges.api")),
    path("", include("leaderboards.api")),
    path("openapi.json", SpectacularJSONAPIView.as_view(authentication_classes=[]), name="openapi"),
]

urlpatterns = [
    path("api/v1/", include(api)),
    re_path(r"^api/", no_such_route),
    path("", include("accounts.urls")),
    path("", include("accounts.social.urls")),
    path("admin/", admin.site.urls),
    path("", include("game.review.urls")),
    path("", include("game.table.urls")),
    path("", include("game.races.urls")),
    path("", include("game.challenges.urls")),
    path("", include("leaderboards.urls")),
]

handler500 = server_error
