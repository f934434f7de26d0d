"""Making, sending and accepting challenges."""

import uuid

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts.compiled import Rows, compiled
from accounts.friends import are_friends, blocked_ids
from accounts.models import Player
from accounts.players import lock_player
from game.challenges.ghosts import ghost_of
from game.challenges.models import Attempt, Challenge
from game.live.events import nudge_players
from game.play import lifecycle
from game.play.models import Game, Kind
from game.play.rows import lock_game
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Conflict, Refusal

PASSABLE_KINDS = (Kind.RANDOM, Kind.NUMBERED)
INBOX_LENGTH = 30


def find_challenge(challenge_id: uuid.UUID, viewer: Player | None) -> Challenge:
    challenge = Challenge.objects.select_related("sender", "deal").filter(pk=challenge_id).first()
    if challenge is None or (viewer and challenge.sender_id in blocked_ids(viewer)):
        raise NotFound(_("There is no such challenge."), "no_such_challenge")
    return challenge


@transaction.atomic
def create(sender: Player, game_id: uuid.UUID) -> tuple[Challenge, bool]:
    """The game's one challenge, and whether it is new."""
    game = lock_game(sender, game_id)
    if challenge := Challenge.objects.filter(game=game).first():
        return challenge, False
    _require_passable(game)
    rate_limits.spend("challenges", sender.pk)
    terms = {"relaxed": game.relaxed, "hinted": game.hinted, "untimed": game.untimed}
    return Challenge.objects.create(
        sender=sender, game=game, deal=game.deal, timeline=ghost_of(game), **terms
    ), True


def _require_passable(game: Game) -> None:
    if game.kind not in PASSABLE_KINDS:
        raise Refusal(_("Only a random or a numbered game can be passed on."), "wrong_kind")
    if game.playing:
        raise Conflict(_("Finish this game first."), "not_finished")
    # The sender's next game of an untouched deal could rank, with a friend to scout it.
    if not game.move_count:
        raise Refusal(_("This game has no move to play against."), "no_moves")


@transaction.atomic
def invite(sender: Player, challenge: Challenge, name: str) -> None:
    """Puts the challenge in a friend's inbox, once."""
    if challenge.sender_id != sender.pk:
        raise Refusal(_("Only its sender can send a challenge on."), "not_sender")
    rate_limits.spend("challenges", sender.pk)
    friend = Player.objects.named(name).first()
    if friend is None or not are_friends(sender, friend):
        raise Refusal(_("You have no friend of that name. Send them the link."), "not_a_friend")
    challenge.attempts.get_or_create(player=friend)
    announce(challenge, friend.pk)


@transaction.atomic
def accept(player: Player, challenge: Challenge) -> None:
    if challenge.sender_id == player.pk:
        raise Refusal(_("This is your own challenge."), "own_challenge")
    lock_player(player)
    attempt = challenge.attempts.get_or_create(player=player)[0]
    if attempt.game_id is None:
        rate_limits.spend("games", player.pk)
        attempt.game = lifecycle.open_game(
            player, Kind.CHALLENGE, challenge.deal, challenge.relaxed, first_attempt=False
        )
        attempt.declined = False
        attempt.save()
        announce(challenge, player.pk)


def decline(player: Player, challenge: Challenge) -> None:
    if challenge.attempts.filter(player=player, game=None).update(declined=True):
        announce(challenge, player.pk)


def inbox(player: Player) -> list[Attempt]:
    """What waits for the player, then the latest results of challenges sent and received."""
    blocked = blocked_ids(player)
    attempts = latest(Attempt.objects.all()).exclude(challenge__sender__in=blocked)
    either_side = Q(player=player) | Q(challenge__in=player.challenges.values("pk"))
    decided = attempts.filter(either_side).exclude(outcome="").exclude(player__in=blocked)
    waiting = latest(_unanswered(player.pk)).exclude(challenge__sender__in=blocked)
    return [*waiting[:INBOX_LENGTH], *decided[:INBOX_LENGTH]]


def count_waiting(player: Player) -> int:
    """For the badge on every page."""
    senders = [sender for (sender,) in _senders_waiting(player.pk)]
    blocked = blocked_ids(player) if senders else ()
    return sum(sender not in blocked for sender in senders)


def _unanswered(player_id: int) -> QuerySet[Attempt]:
    """The challenges that the player has yet to answer, or to finish."""
    return Attempt.objects.filter(player=player_id, outcome="", declined=False)


@compiled
def _senders_waiting(player_id: int) -> Rows:
    return _unanswered(player_id).values_list("challenge__sender")


def latest(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    related = ("player", "game", "challenge__sender", "challenge__deal")
    return attempts.select_related(*related).defer("challenge__timeline").order_by("-changed_at")


def announce(challenge: Challenge, receiver_id: int) -> None:
    nudge_players(filter(None, [challenge.sender_id, receiver_id]), "inbox")
