from django.urls import include, path

from leaderboards.views import boards, players, records

urlpatterns = [
    path("", include("leaderboards.dailies.urls")),
    path("", include("leaderboards.groups.urls")),
    path("", include("leaderboards.practice.urls")),
    path("", include("leaderboards.sharing.urls")),
    path("", include("leaderboards.recaps.urls")),
    path("", include("leaderboards.notices.urls")),
    path("boards", boards.boards, name="boards"),
    path("records", records.records, name="records"),
    path("records/insights", records.records, name="insights"),
    path("records/history", records.history, name="history"),
    path("records/export.csv", records.export, name="results-csv"),
    path("players/<str:name>", players.profile, name="profile"),
]
