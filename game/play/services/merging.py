"""Moving a guest's games to the account that the guest has signed in to."""

import datetime
from collections.abc import Sequence

from django.db.models import Q

from accounts.models import Player
from game.play.kinds import kinds_with
from game.play.models import Game, KnownDeal, Status
from game.play.selectors import games_of
from game.play.watchers import tell_other_screens

_LONG_AGO = datetime.datetime.min.replace(tzinfo=datetime.UTC)


def move_games(guest: Player, player: Player) -> None:
    _drop_untouched(guest, player)
    guests_deals = set(guest.known_deals.values_list("deal", flat=True))
    # The rest are finished, and on deals that are new to the account, so they move as they are.
    met = Q(deal__in=player.games.values("deal")) | Q(deal__in=player.known_deals.values("deal"))
    brought = _locked(guest, met | Q(status=Status.PLAYING))
    shared = Q(deal__in=guest.games.values("deal")) | Q(deal__in=guest.known_deals.values("deal"))
    kept = _locked(player, shared)

    # When a deal was shown isn't recorded, so the account is taken to have seen it first.
    account_knew = player.known_deals.values_list("deal", flat=True)
    known_to_account = dict.fromkeys(account_knew, _LONG_AGO) | _first_looks(kept)
    _unrank_informed(brought, known_to_account)
    # Signing in takes nothing from a game that the account has finished.
    known_to_guest = dict.fromkeys(guests_deals, _LONG_AGO) | _first_looks(brought)
    _unrank_informed([game for game in kept if game.playing], known_to_guest)
    _keep_streaks_apart(guest, player)

    guest.games.update(player=player)
    known = [KnownDeal(player=player, deal_id=deal) for deal in guests_deals]
    KnownDeal.objects.bulk_create(known, ignore_conflicts=True)


def _drop_untouched(guest: Player, player: Player) -> None:
    """Deletes the guest's games with no move, and the account's that would hide one of theirs."""
    places = set()
    alone = Q(status=Status.PLAYING, kind__in=kinds_with("one_open_for"), apart=False)
    for game in _locked(guest, alone):
        if game.untouched:
            _drop(game)
        else:
            places.add(_place(game))
    for game in _locked(player, alone & Q(move_count=0)):
        if game.untouched and _place(game) in places:
            _drop(game)


def _place(game: Game) -> tuple[object, ...]:
    return game.kind, *(getattr(game, field) for field in game.rules.one_open_for)


def _drop(game: Game) -> None:
    tell_other_screens(game)
    game.delete()


def _locked(player: Player, wanted: Q) -> list[Game]:
    return list(games_of(player).filter(wanted).select_for_update(of=["self"], no_key=True))


def _first_looks(games: Sequence[Game]) -> dict[int, datetime.datetime]:
    """For each deal, when these games first showed more of it than its opening table."""
    looks: dict[int, datetime.datetime] = {}
    for game in games:
        if game.move_count or game.hinted or game.apart:
            began = game.started_at or game.created_at
            looks[game.deal_id] = min(began, looks.get(game.deal_id, began))
    return looks


def _unrank_informed(games: Sequence[Game], known_since: dict[int, datetime.datetime]) -> None:
    """A game is no first attempt if the deal was seen elsewhere before its last move."""
    for game in games:
        since = known_since.get(game.deal_id)
        if since and game.first_attempt and (game.playing or since <= game.active_at):
            game.first_attempt = False
            game.save(update_fields=["first_attempt"])


def _keep_streaks_apart(guest: Player, player: Player) -> None:
    """The account takes over a guest's win streak only where it has none of its own."""
    for_streaks = Q(kind__in=kinds_with("win_streak"), move_count__gt=0)
    played = player.games.filter(for_streaks).values_list("suits", "relaxed").distinct()
    for suits, relaxed in played:
        same_record = guest.games.filter(for_streaks, suits=suits, relaxed=relaxed)
        same_record.filter(guest_id=None).update(guest_id=guest.pk)
