"""Events for tests inside the pytest process."""

import datetime

from django.utils import timezone

from game.events import tasks
from game.events.models import Event
from game.play.models import Game
from tests.support.games import client_of


def rounds(count, minutes=20):
    """One every half hour, from now."""
    openings = [timezone.now() + datetime.timedelta(minutes=30 * at) for at in range(count)]
    return [
        {"opens_at": at, "closes_at": at + datetime.timedelta(minutes=minutes)} for at in openings
    ]


def make(api, *entrants, count=3, **terms):
    response = api.post(
        "/api/v1/events", {"name": "Friday", "suits": 1, "rounds": rounds(count)} | terms
    )
    assert response.status_code == 201, response.text
    tasks.prove_deals()
    event = Event.objects.get(pk=response.json()["id"])
    for entrant in entrants:
        assert act(entrant, event, "join").json()["entered"]
    return event


def act(player, event, action, **body):
    return client_of(player).post(f"/api/v1/events/{event.pk}/{action}", body)


def game_of(player, event):
    return Game.objects.get(pk=act(player, event, "play").json()["id"])


def table(api, event):
    rows = api.get(f"/api/v1/events/{event.pk}/standings").json()["results"]
    return [(row["place"], row["player"], row["points"], row["rounds"]) for row in rows]


def filled(response):
    """What a browser would send of the page's form, untouched."""
    values = {field.name: field.value() for field in response.context["form"]}
    return {name: it for name, it in values.items() if it is not None and it is not False}
