"""The access tests' scene, grown to the heaviest data that the site allows. It needs Django."""

import copy
import datetime
import random
import uuid

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Friendship, Membership, Player
from game.deals.models import Deal
from game.engine.history import History
from game.engine.moves import MAX_GAME_MOVES, UNDO
from game.events.models import MAX_ENTRANTS, MAX_ROUNDS, Entrant, Event, Round, RoundGame
from game.play.kinds import Kind
from game.play.models import Game, Move
from game.play.progress import Progress
from game.play.services import lifecycle
from game.play.services.batches import append_moves
from leaderboards.models import Result
from leaderboards.services import records
from tests.support.games import secret_deal

FRIENDS = 499
# Room for the moves that the benchmark itself sends.
LONGEST = MAX_GAME_MOVES - 10


def longest_line(deal):
    """The winning line, with one move made and undone until the game is as long as may be."""
    history, line = History(deal.order), list(deal.par_line)
    for place, move in enumerate(line):
        history.push(move)
        if place > len(line) // 2 and not history.steps[-1].reveals:
            return line[:place] + [move, UNDO] * ((LONGEST - len(line)) // 2) + line[place:]
    raise ValueError("Every move of this line turns a card.")


@transaction.atomic
def longest_game(player, won):
    deal = secret_deal(4, 5)
    game = lifecycle.open_game(player, Kind.RANDOM, deal, False)
    game.deal.secret = False  # only this copy, so that it takes the moves all at once
    game.started_at = timezone.now() - datetime.timedelta(hours=2)
    append_moves(game, longest_line(deal)[: None if won else -20], timezone.now())
    records.count_start(game)
    if won:
        lifecycle.finish(game)
    return game


@transaction.atomic
def copy_win(game_id, players, own_deals=True):
    """Gives each of the players, who may repeat, a copy of a won game and of its result."""
    original = Game.objects.select_related("deal", "result").get(pk=game_id)
    deals, games, results = [], [], []
    for number, player in enumerate(players):
        deal, game, result = map(copy.copy, (original.deal, original, original.result))
        if own_deals:
            deal.pk = None
            deals.append(deal)
            for field in ("created_at", "started_at", "active_at", "finished_at"):
                setattr(game, field, getattr(game, field) - datetime.timedelta(hours=number + 1))
        game.pk, game.player, game.deal = uuid.uuid4(), player, deal
        result.pk, result.player, result.game = None, player, game
        result.finished_at = game.finished_at
        games.append(game)
        results.append(result)
    for model, rows in ((Deal, deals), (Game, games), (Result, results)):
        model.objects.bulk_create(rows, batch_size=500)
    others = ", ".join(f'"{it.column}"' for it in Move._meta.concrete_fields if it.name != "game")
    stored = [Game._meta.pk.get_db_prep_value(game.pk, connection) for game in [original, *games]]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO play_move (game_id, {others}) "
            f"SELECT %s, {others} FROM play_move WHERE game_id = %s",
            [(new, stored[0]) for new in stored[1:]],
        )
    for player in set(players):
        records.recount(player.pk)


@transaction.atomic
def fill_event(event, players):
    """Its open round becomes the last of all, and everyone has played the others."""
    event.rounds.update(number=MAX_ROUNDS)
    hour, opened = datetime.timedelta(hours=1), event.rounds.get().opens_at
    rounds = Round.objects.bulk_create(
        Round(
            event=event,
            number=MAX_ROUNDS - back,
            opens_at=opened - back * hour,
            closes_at=opened - (back - 1) * hour,
            announced=True,
        )
        for back in range(1, MAX_ROUNDS)
    )
    Entrant.objects.bulk_create(
        Entrant(event=event, player=player) for player in players[: MAX_ENTRANTS - 1]
    )
    chance = random.Random(1)
    RoundGame.objects.bulk_create(
        RoundGame(
            round=each, entrant=entrant, progress=Progress(600, chance.randint(50, 300), 0, 20, 0)
        )
        for entrant in event.entrants.all()
        for each in rounds
    )


def make_heavy(scene, games):
    """Ada and the guest get that many games each, and Ada the most of everything else."""
    ada, names = scene.players["ada"], scene.names
    for player in (ada, scene.players["guest"]):
        copy_win(names["won_game"], [player] * games)
    friends = [Player.objects.create_user(f"friend-{number}") for number in range(FRIENDS - 1)]
    pairs = [pair for friend in friends for pair in ((ada, friend), (friend, ada))]
    Friendship.objects.bulk_create(Friendship(player=one, friend=other) for one, other in pairs)
    Membership.objects.bulk_create(
        Membership(group_id=names["group_id"], player=f) for f in friends
    )
    copy_win(names["daily_game"], friends, own_deals=False)
    fill_event(Event.objects.get(pk=names["event"]), friends)
    lifecycle.resign(ada, names["open_game"])  # to make room
    names["won_game"] = longest_game(ada, won=True).pk
    names["open_game"] = longest_game(ada, won=False).pk
