"""Entering an event, and playing its rounds."""

import uuid

from django.db import transaction
from django.utils.translation import gettext as _
from rest_framework.exceptions import PermissionDenied

from accounts.models import Player
from accounts.services.players import lock_player
from accounts.social.selectors import blocked_ids
from game.deals.models import Deal
from game.deals.services import take_from_pool
from game.events.models import MAX_ENTRANTS, Event, Round, RoundGame
from game.events.selectors import entrant_of, find_event, progress_of, was_removed
from game.events.services.locks import lock_row
from game.play.kinds import Kind
from game.play.models import Game
from game.play.services import lifecycle
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Conflict


@transaction.atomic
def join(player: Player, event_id: uuid.UUID) -> None:
    lock_player(player)
    event = lock_row(event_id)
    entrant = entrant_of(event, player)
    if was_removed(player, event) or (not entrant and event.organiser_id in blocked_ids(player)):
        raise PermissionDenied(_("You can't enter this event."), "removed")
    _refuse_uninvited_bot(player, event)
    if entrant:
        return
    if event.over:
        raise Conflict(_("This event is over."), "event_over")
    if event.entrants.filter(removed=False).count() >= MAX_ENTRANTS:
        words = _("This event is full: it has %(most)d entrants.") % {"most": MAX_ENTRANTS}
        raise Conflict(words, "event_full")
    rate_limits.spend("invitations", player.pk)
    event.entrants.create(player=player)


@transaction.atomic
def play(player: Player, event_id: uuid.UUID) -> tuple[Game, bool]:
    """The entrant's one game of the open round, and whether it is new."""
    # Everyone comes at once, so each takes only their own lock. `lock_event` waits for it.
    lock_player(player)
    event = find_event(event_id)
    entrant = entrant_of(event, player)
    if entrant is None or entrant.removed:
        raise PermissionDenied(_("Enter the event first."), "not_entered")
    _refuse_uninvited_bot(player, event)
    if (current := event.open_round) is None:
        raise Conflict(_("No round is open."), "no_round_open")
    attempt = current.attempts.filter(entrant=entrant).first()
    if attempt and attempt.game:
        return attempt.game, False
    deal = current.deal or _deal_from_pool(current)
    terms = {"undo": event.undo, "deadline": current.closes_at}
    attempt = attempt or RoundGame(round=current, entrant=entrant)
    attempt.game = lifecycle.open_game(player, Kind.EVENT, deal, event.relaxed, **terms)
    attempt.save()
    return attempt.game, True


def _deal_from_pool(round: Round) -> Deal:
    """For when no worker has been alive to prove one."""
    round = Round.objects.select_for_update(no_key=True).get(pk=round.pk)
    if round.deal is None:
        round.deal = take_from_pool(round.event.suits)
        round.save(update_fields=["deal"])
    return round.deal


def _refuse_uninvited_bot(player: Player, event: Event) -> None:
    if player.bot and not event.bots:
        raise PermissionDenied(_("This event doesn't invite bots."), "bot")


def record_progress(game: Game) -> None:
    RoundGame.objects.filter(game=game).update(progress=progress_of(game))


def move_entries(guest: Player, player: Player) -> None:
    """Where both entered, the account's attempts stand, and the guest's fill the other rounds."""
    guest.series.update(organiser=player)
    guest.events.update(organiser=player)
    for brought in guest.event_entries.all():
        own = player.event_entries.filter(event=brought.event_id).first()
        if own is None:
            brought.player = player
            brought.save(update_fields=["player"])
        else:
            brought.attempts.exclude(round__in=own.attempts.values("round")).update(entrant=own)
            brought.delete()
