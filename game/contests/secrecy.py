"""Who may watch a finished game, and who may see a deal's hidden cards. Nothing here locks."""

import uuid
from collections.abc import Iterable

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from accounts.social.selectors import are_friends, blocked_ids, companion_ids
from game.contests.registry import contests
from game.deals.models import Deal
from game.deals.selectors import open_dailies
from game.play.kinds import kinds_with
from game.play.models import Game, Status

Viewer = Player | AnonymousUser | None


def may_watch(viewer: Viewer, game: Game) -> bool:
    """A finished game is open to anyone with its link, unless that would give a deal away."""
    # The restart of a game that was never begun is still ranked, so its cards must stay hidden.
    if game.playing or (game.deal.secret and not game.move_count):
        return False
    if not game.rules.watchable and Game.objects.filter(_awaiting_rivals(), pk=game.pk).exists():
        return False
    if viewer == game.player:
        return True
    if isinstance(viewer, Player) and (
        game.player_id in blocked_ids(viewer)
        or any(contest.would_spoil(viewer, game) for contest in contests().values())
    ):
        return False
    return game.player.is_active and may_see_deal(viewer, game.deal)


def may_compare(viewer: Player, game: Game) -> bool:
    """How far a game had come at each move shows no card, so it is open to friends and groups."""
    close = game.player_id in companion_ids(viewer) - blocked_ids(viewer)
    return (close and game.date is not None) or may_watch(viewer, game)


def may_see_deal(viewer: Viewer, deal: Deal) -> bool:
    """For someone who may watch a game of it. Otherwise they see only what they saw in play."""
    return not (deal.secret and _hidden_from(viewer).filter(pk=deal.pk).exists())


def watchable(viewer: Viewer, game_ids: Iterable[uuid.UUID]) -> set[uuid.UUID]:
    """Which of a list's games get a link to their replay. It takes one query."""
    hidden = _hidden_from(viewer).filter(pk=OuterRef("deal"))
    shut = Q(status=Status.PLAYING) | _awaiting_rivals() | Q(Exists(hidden))
    return set(Game.objects.filter(~shut, pk__in=list(game_ids)).values_list("pk", flat=True))


def cards_still_matter(game: Game) -> bool:
    """To a game of the player's own that counts, or to a contest that they were in."""
    own = Game.objects.filter(player=game.player_id, deal=game.deal, kind__in=kinds_with("counted"))
    return game.deal.secret and own.filter(Q(status=Status.PLAYING) | _awaiting_rivals()).exists()


def may_know_player(viewer: Viewer, game: Game) -> bool:
    """A private player's shared replay doesn't name them to strangers."""
    if viewer == game.player or not game.player.private:
        return True
    return isinstance(viewer, Player) and are_friends(viewer, game.player)


def _hidden_from(viewer: Viewer) -> QuerySet[Deal]:
    """An open daily until they have won it, and any deal during their first attempt at it."""
    hidden = Q(pk__in=open_dailies().values("deal"))
    if isinstance(viewer, Player):
        own = viewer.games.filter(deal=OuterRef("pk"))
        hidden &= ~Q(Exists(own.filter(status=Status.WON)))
        hidden |= Q(Exists(own.filter(status=Status.PLAYING, first_attempt=True)))
    return Deal.objects.filter(hidden, secret=True)


def _awaiting_rivals() -> Q:
    """The games whose contest isn't over. A kind that no contest answers for waits for good."""
    waiting = ~Q(kind__in=[*kinds_with("watchable"), *contests()])
    for kind, contest in contests().items():
        waiting |= Q(kind=kind, deal__in=contest.deals_in_play())
    return waiting
