"""Making, sending and accepting challenges."""

import uuid

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services.players import lock_player
from accounts.social.selectors import blocked_ids, companion_ids
from game.challenges.ghosts import ghost_of
from game.challenges.models import Challenge, Outcome, Reply
from game.contests.attempts import lead
from game.live.events import nudge_players
from game.play.kinds import Kind
from game.play.models import Game
from game.play.rows import lock_game
from game.play.selectors import knows_deal
from game.play.services import lifecycle
from spider_site.lib import rate_limits
from spider_site.lib.notices import NoticeKind, notice_added
from spider_site.lib.refusals import Conflict, Refusal

_KEPT_OF_GAME = ("relaxed", "undo", "first_attempt", "hinted", "untimed")
_OUTCOMES = {1: Outcome.WON, 0: Outcome.DRAWN, -1: Outcome.LOST}


@transaction.atomic
def create(sender: Player, game_id: uuid.UUID) -> tuple[Challenge, bool]:
    """The game's one challenge, and whether it is new."""
    game = lock_game(sender, game_id)
    if challenge := Challenge.objects.filter(game=game).first():
        return challenge, False
    _require_passable(game)
    rate_limits.spend("challenges", sender.pk)
    terms = {name: getattr(game, name) for name in _KEPT_OF_GAME}
    return Challenge.objects.create(
        sender=sender, game=game, deal=game.deal, timeline=ghost_of(game), **terms
    ), True


def _require_passable(game: Game) -> None:
    if not game.rules.passable:
        raise Refusal(_("Only a random or a numbered game can be passed on."), "wrong_kind")
    if game.playing:
        raise Conflict(_("Finish this game first."), "not_finished")
    if game.struck:
        raise Refusal(_("This win was struck, so it can't be passed on."), "struck")
    # The sender's next game of an untouched deal could rank, with a friend to scout it.
    if not game.move_count:
        raise Refusal(_("This game has no move to play against."), "no_moves")


@transaction.atomic
def invite(sender: Player, challenge: Challenge, name: str) -> None:
    """Puts the challenge in the inbox of a friend or a fellow member, once."""
    if challenge.sender_id != sender.pk:
        raise Refusal(_("Only its sender can send a challenge on."), "not_sender")
    rate_limits.spend("challenges", sender.pk)
    friend = Player.objects.named(name).first()
    if friend is None or friend.pk not in companion_ids(sender) - blocked_ids(sender):
        raise Refusal(_("You have no friend of that name. Send them the link."), "not_a_friend")
    if challenge.attempts.get_or_create(player=friend)[1]:
        notice_added(friend.pk, NoticeKind.CHALLENGE)
    announce(challenge, friend.pk)


@transaction.atomic
def accept(player: Player, challenge: Challenge) -> None:
    if challenge.sender_id == player.pk:
        raise Refusal(_("This is your own challenge."), "own_challenge")
    lock_player(player)
    reply = challenge.attempts.get_or_create(player=player)[0]
    if reply.game_id is None:
        rate_limits.spend("games", player.pk)
        reply.first_attempt = not knows_deal(player, challenge.deal)
        # The sender knows the deal, so outside the challenge its game is never a first attempt.
        terms = {"undo": challenge.undo, "first_attempt": False}
        reply.game = lifecycle.open_game(
            player, Kind.CHALLENGE, challenge.deal, challenge.relaxed, **terms
        )
        reply.declined = False
        reply.save()
        announce(challenge, player.pk)


def decline(player: Player, challenge: Challenge) -> None:
    if challenge.attempts.filter(player=player, game=None).update(declined=True):
        announce(challenge, player.pk)


def announce(challenge: Challenge, receiver_id: int) -> None:
    nudge_players(filter(None, [challenge.sender_id, receiver_id]), "inbox")


def record_outcome(game: Game) -> None:
    for reply in Reply.objects.filter(game=game):
        _decide(reply)


@transaction.atomic
def decide_again(game: Game) -> None:
    """After a win on either side is struck or restored."""
    sent = Challenge.objects.filter(game=game)
    sent.update(struck=game.struck)
    for reply in Reply.objects.filter(Q(game=game) | Q(challenge__in=sent)).exclude(outcome=""):
        _decide(reply)


def _decide(reply: Reply) -> None:
    assert reply.attempt
    reply.outcome = _OUTCOMES[lead(reply.attempt, reply.challenge.attempt)]
    reply.save(update_fields=["outcome", "changed_at"])
    announce(reply.challenge, reply.player_id)


def move_challenges(guest: Player, player: Player) -> None:
    played = guest.attempts.exclude(game=None)
    player.attempts.filter(game=None, challenge__in=played.values("challenge")).delete()
    guest.attempts.exclude(challenge__in=player.attempts.values("challenge")).update(player=player)
    guest.challenges.update(sender=player)
    player.attempts.filter(challenge__sender=player).delete()
