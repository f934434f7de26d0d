from django.urls import path

from game.review import views

urlpatterns = [
    path("games/<uuid:game_id>/review", views.review, name="review"),
    path("games/<uuid:game_id>/download", views.download, name="download-game"),
    path("games/<uuid:game_id>/analysis", views.analysis, name="game-analysis"),
    path("analysis", views.analysis, name="analysis"),
    path("bring", views.bring, name="bring"),
]
