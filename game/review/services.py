"""Reviews, practice games, and games brought from elsewhere."""

import datetime
import uuid

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts.models import Player
from accounts.services.players import lock_player
from game.contests.secrecy import Viewer, may_see_deal, may_watch
from game.deals.models import Deal
from game.engine.cards import suit_count
from game.engine.history import History, replay
from game.engine.notation import format_cards, parse_move
from game.play.kinds import Kind
from game.play.models import Game, KnownDeal
from game.play.services import lifecycle
from game.play.services.batches import MAX_BATCH_MOVES, store_batch
from game.play.services.retries import open_at
from game.review.models import UNFINISHED, Review
from spider_site.lib import rate_limits
from spider_site.lib.clock import recently
from spider_site.lib.queues import send_after_commit
from spider_site.lib.refusals import Conflict, Refusal
from spider_site.lib.steps import step

# A worker at work reports several times in this long.
SILENT_FOR = datetime.timedelta(seconds=12)


def watched_game(viewer: Viewer, game_id: uuid.UUID) -> Game:
    game = get_object_or_404(Game.objects.select_related("deal", "player"), pk=game_id)
    if not may_watch(viewer, game):
        raise NotFound(_why_not(game)) if viewer == game.player else Http404
    return game


def _why_not(game: Game) -> str:
    if game.playing:
        return _("A review opens when the game has ended.")
    if not game.move_count:
        return _("This game has no move to review.")
    return _("This review opens when the others have finished.")


def reveal_deal(viewer: Viewer, game: Game) -> bool:
    """Whether the viewer may see every card. If so, the deal never ranks for them again."""
    if not may_see_deal(viewer, game.deal):
        return False
    if isinstance(viewer, Player) and game.deal.secret:
        KnownDeal.objects.get_or_create(player=viewer, deal=game.deal)
    return True


def revealed_game(viewer: Viewer, game_id: uuid.UUID) -> Game:
    game = watched_game(viewer, game_id)
    if not reveal_deal(viewer, game):
        raise Conflict(
            _("This daily's cards stay hidden until you win it or its date closes."), "still_secret"
        )
    return game


def reviews_under_way() -> QuerySet[Review]:
    lately = recently(SILENT_FOR)
    return Review.objects.filter(Q(sent_at__range=lately) | Q(worked_at__range=lately), UNFINISHED)


@transaction.atomic
def ask_for_review(player: Player, game_id: uuid.UUID) -> Review:
    """Asking again sends the task again if it seems lost."""
    lock_player(player)
    game = revealed_game(player, game_id)
    now = timezone.now()
    review = Review.objects.filter(game=game).first()
    if review and review.finished:
        return review
    # One at a time for each player, so that nobody can fill the queue.
    if reviews_under_way().filter(Q(game=game) | Q(asked_by=player)).exists():
        return review or Review(game=game)
    if review is None:
        rate_limits.spend("reviews", player.pk)
    sending = {"asked_by": player, "sent_at": now}
    review, _ = Review.objects.update_or_create(game=game, defaults=sending)
    send_after_commit("game.review.tasks.write_review", str(game.pk))
    return review


def practise(player: Player, game_id: uuid.UUID, at: int) -> Game:
    """A game that counts for nothing, from the position after `at` moves. Undo goes on back."""
    source = revealed_game(player, game_id)
    if at > source.move_count:
        raise Refusal(f"That game has only {source.move_count} moves.", "no_such_move")
    rate_limits.spend("games", player.pk)
    rate_limits.spend("copied moves", player.pk, at)
    history = replay(source.deal.order, map(parse_move, source.move_texts()[:at]), source.relaxed)
    if history.position.won:
        raise Refusal(_("The game is won there. Choose an earlier move."), "already_won")
    with transaction.atomic():
        return open_at(player, Kind.PRACTICE, source.deal, history)


def bring(player: Player, history: History) -> Game:
    """Keeps a game played elsewhere as a finished practice game, ready for its review.

    If this is cut short, the moves so far remain as an open practice game.
    """
    cards, moves = history.deal, history.moves
    with step():
        rate_limits.spend("games", player.pk)
        rate_limits.spend("copied moves", player.pk, len(moves))
        deal = Deal.objects.create(suits=suit_count(cards), cards=format_cards(cards), secret=False)
        game = lifecycle.create_game(player, Kind.PRACTICE, deal, history.relaxed, untimed=True)
    for after in range(0, len(moves), MAX_BATCH_MOVES):
        with step():
            store_batch(player, game.pk, after, moves[after : after + MAX_BATCH_MOVES])
    return lifecycle.resign(player, game.pk)
