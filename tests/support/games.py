"""Players, deals and games for tests inside the pytest process."""

import datetime

from django.db import transaction
from rest_framework.test import APIClient

from game.deals.models import Daily, Deal, Grade
from game.deals.selectors import current_dates
from game.engine.cards import SUIT_COUNTS
from game.engine.history import History
from game.engine.moves import UNDO
from game.engine.notation import format_cards, format_moves, parse_move
from game.numbered import numbered_deal
from game.play.services import lifecycle
from game.play.services.batches import append_moves, store_batch
from leaderboards.dailies.models import KnownLine


def secret_deal(suits=2, number=1, **fields):
    """A secret deal that borrows a numbered one's cards and line, so that no test must search."""
    cards, line, par = numbered_deal(suits, number)
    return Deal.objects.create(
        suits=suits, cards=format_cards(cards), solution=format_moves(line), par=par, **fields
    )


def fill_pool(suits=2, count=1):
    return [secret_deal(suits, number, in_pool=True) for number in range(1, count + 1)]


def make_daily(date, number=1, suits=2):
    daily = Daily.objects.filter(date=date, suits=suits).first()
    return daily or Daily.objects.create(date=date, suits=suits, deal=secret_deal(suits, number))


@transaction.atomic
def stock_up(each_grade=25):
    """The dailies and a pool, with nothing left for a worker to search."""
    first, *_, last = current_dates()
    for suits in SUIT_COUNTS:
        for day in range((last - first).days + 2):
            make_daily(first + datetime.timedelta(day), 10 + day, suits)
        for number, grade in enumerate(Grade.values * each_grade, 21):
            secret_deal(suits, number, in_pool=True, grade=grade)
    Deal.objects.update(par_searched=True)


def random_game(player, suits=2, relaxed=False):
    fill_pool(suits)
    return lifecycle.start_random(player, suits, relaxed)


def daily_game(player, relaxed=False, suits=2):
    make_daily(player.today(), suits=suits)
    return lifecycle.start_daily(player, relaxed, suits=suits)[0]


def batches(history: History, moves):
    """Plays the moves on `history`, and yields them as `(after, moves)`, cut at each new card."""
    after = len(history.moves)
    for move in moves:
        history.push(parse_move(str(move)))
        if history.moves[-1] is not UNDO and history.steps[-1].reveals:
            yield after, history.moves[after:]
            after = len(history.moves)
    if after < len(history.moves):
        yield after, history.moves[after:]


def play(game, moves):
    """Stores the moves as a client would, and returns the game as it then is."""
    game.refresh_from_db()
    for after, batch in batches(game.replay(), moves):
        game = store_batch(game.player, game.pk, after, batch)
    return game


def win(game):
    """Plays the par line from the opening: the first move now, and the rest as quickly."""
    first, *middle, last = game.deal.par_line
    game = play(game, [first])
    # In one step, which is some twenty times quicker than a batch for each new card.
    with transaction.atomic():
        secret, game.deal.secret = game.deal.secret, False
        append_moves(game, middle, game.active_at)
        game.deal.secret = secret
    return win_honestly(game, last)


def win_honestly(game, last_move):
    """Every test player follows the par line, which would make all but the first a copy."""
    KnownLine.objects.all().delete()
    return store_batch(game.player, game.pk, game.move_count, [last_move])


def client_of(player):
    client = APIClient()
    client.force_login(player)
    return client
