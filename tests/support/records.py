"""Winning and losing games at a chosen pace, on a clock that only the test moves."""

import datetime

from django.db import transaction
from django.forms import model_to_dict

from accounts.models import Player
from game.engine.history import History
from game.engine.moves import DEAL, UNDO
from game.play.services import lifecycle
from game.play.services.batches import append_moves, store_batch
from leaderboards.models import DailyStreak, Entry, Milestone, Record, Result, Tally
from tests.support.games import client_of, daily_game, win_honestly


def utc(text):
    return datetime.datetime.fromisoformat(text).replace(tzinfo=datetime.UTC)


def new_player(name, **fields):
    return Player.objects.create_user(name, **fields)


def begin(game):
    """Plays the par line's first move."""
    return store_batch(game.player, game.pk, 0, game.deal.par_line[:1])


def complete(game, wasted=0, impure=False):
    """Wins a game that `begin` began, with `wasted` moves undone, and a deal undone if impure."""
    first, *middle, last = game.deal.par_line
    history, moves = History(game.deal.order), []
    history.push(first)
    for move in middle:
        history.push(move)
        if impure and move is DEAL:
            moves, impure = [*moves, move, UNDO], False
        elif not history.steps[-1].reveals:
            moves, wasted = [*moves, *[move, UNDO] * wasted], 0
        moves.append(move)
    with transaction.atomic():
        game = lifecycle.lock_game(game.player, game.pk)
        game.deal.secret = False  # only this copy, so that it takes the moves all at once
        append_moves(game, moves, game.active_at)
    return win_honestly(game, last)


def hint(game):
    type(game).objects.filter(pk=game.pk).update(hinted=True)
    return game


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller

    def set(self, text):
        self.traveller.move_to(utc(text))

    def wait(self, **span):
        self.traveller.shift(datetime.timedelta(**span))

    def win(self, game, seconds=300, **style):
        game = begin(game)
        self.wait(seconds=seconds)
        return complete(game, **style)

    def lose(self, game):
        begin(game)
        self.wait(seconds=10)
        return lifecycle.resign(game.player, game.pk)

    def win_daily(self, player, relaxed=False, suits=2, **style):
        return self.win(daily_game(player, relaxed, suits), **style)


def stats(player):
    return client_of(player).get("/api/v1/me/stats").json()


def record(player, suits=2, relaxed=False):
    records = stats(player)["records"]
    return next(one for one in records if (one["suits"], one["relaxed"]) == (suits, relaxed))


def board(viewer, name, **query):
    response = client_of(viewer).get(f"/api/v1/leaderboards/{name}", query)
    assert response.status_code == 200, response.content
    return response.json()


def places(viewer, name, **query):
    return [(row["rank"], row["player"]) for row in board(viewer, name, **query)["results"]]


def everything_derived():
    """Every derived row, without its id. A streak's row that is only a lock is left out."""
    tables = (
        Result.objects.all(),
        Record.objects.all(),
        DailyStreak.objects.filter(best__gt=0),
        Milestone.objects.all(),
        Entry.objects.all(),
        Tally.objects.exclude(entries=0),
    )
    return {
        rows.model.__name__: sorted(str(model_to_dict(row, exclude=["id"])) for row in rows)
        for rows in tables
    }
