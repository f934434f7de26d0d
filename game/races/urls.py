from django.urls import path

from game.races.views import hub, race

urlpatterns = [
    path("together", hub.hub, name="together"),
    path("together/ladder/<int:suits>", hub.ladder_page, name="ladder"),
    path("races/<uuid:race_id>", race.race, name="race"),
    path("races/<uuid:race_id>/computers/<int:seat_id>", race.computer_replay, name="computer"),
]
