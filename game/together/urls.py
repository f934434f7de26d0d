from django.urls import path

from game.together import challenge_pages, hub, race_pages

urlpatterns = [
    path("together", hub.hub),
    path("together/ladder/<int:suits>", hub.ladder),
    path("races/<uuid:race_id>", race_pages.race),
    path("races/<uuid:race_id>/computers/<int:seat_id>", race_pages.computer_replay),
    path("games/<uuid:game_id>/challenge", challenge_pages.pass_on),
    path("challenges/<uuid:challenge_id>", challenge_pages.challenge),
]
