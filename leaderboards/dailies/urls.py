from django.urls import path, re_path

from leaderboards.dailies.views import compare, fair, today

urlpatterns = [
    path("daily", today.today, name="daily"),
    path("daily/fair", fair.fair, name="fair-dailies"),
    re_path(r"^daily/(?P<date>[0-9]{4}-[0-9]{2}-[0-9]{2})$", today.today, name="daily-on"),
    path("games/<uuid:game_id>/compare", compare.compare, name="compare"),
]
