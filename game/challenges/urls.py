from django.urls import path

from game.challenges import views

urlpatterns = [
    path("games/<uuid:game_id>/challenge", views.pass_on, name="pass-on"),
    path("challenges/<uuid:challenge_id>", views.challenge, name="challenge"),
]
