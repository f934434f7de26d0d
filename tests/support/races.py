"""Races for tests inside the pytest process."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.utils import timezone

from accounts.models import Player
from game.races.services import computer, lobby
from game.races.services.running import current_race
from tests.support.games import fill_pool


def people(count, **fields):
    return [Player.objects.create_user(f"player{n}", **fields) for n in range(1, count + 1)]


def ready_lobby(players, **rules):
    race = lobby.create(players[0], 1, **rules)
    for player in players[1:]:
        lobby.join(player, race.pk)
        lobby.set_ready(player, race.pk)
    return race


def counting_down(players, **rules):
    fill_pool(1)
    race = ready_lobby(players, **rules)
    lobby.start(players[0], race.pk)
    return current_race(race.pk)


def running(clock, players, **rules):
    """The race a moment after its start, with any computer's game planned."""
    race = counting_down(players, **rules)
    for seat in race.taken_seats:
        if seat.level:
            computer.plan(seat.pk)
    clock.shift(race.starts_at - timezone.now())
    return current_race(race.pk)


def games_in(race):
    return [seat.game for seat in current_race(race.pk).taken_seats]


def places(race):
    return [seat.place for seat in current_race(race.pk).taken_seats]


def at_once(*actions):
    """Runs each action on a connection of its own. Gives each one's result, or its exception."""
    gate = threading.Barrier(len(actions))

    def run(action):
        gate.wait()
        try:
            return action()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))
