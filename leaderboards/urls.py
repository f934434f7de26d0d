from django.urls import path, re_path

from leaderboards.views import boards, compare, daily, group, players, records, shared

urlpatterns = [
    path("daily", daily.daily, name="daily"),
    path("daily/fair", daily.fair, name="fair-dailies"),
    re_path(r"^daily/(?P<date>[0-9]{4}-[0-9]{2}-[0-9]{2})$", daily.daily, name="daily-on"),
    path("results/<uuid:game_id>", shared.result, name="shared-result"),
    path("results/<uuid:game_id>/card.png", shared.card, name="shared-card"),
    path("games/<uuid:game_id>/compare", compare.compare, name="compare"),
    path("groups/<int:id>", group.home, name="group"),
    path("boards", boards.boards, name="boards"),
    path("records", records.records, name="records"),
    path("records/insights", records.insights, name="insights"),
    path("records/history", records.history, name="history"),
    path("records/export.csv", records.export, name="results-csv"),
    path("players/<str:name>", players.profile, name="profile"),
]
