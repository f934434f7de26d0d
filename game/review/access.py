"""Who may watch a finished game, and who may see its hidden cards."""

from collections.abc import Callable

from django.contrib.auth.models import AnonymousUser

from accounts.models import Player
from accounts.social.selectors import are_friends, blocked_ids
from game.challenges.selectors import would_spoil
from game.deals.models import Daily, Deal
from game.events.selectors import round_has_closed
from game.play.kinds import Kind
from game.play.models import Game, Status
from game.races.services.running import race_is_over

Viewer = Player | AnonymousUser


# For a kind that isn't `watchable`: whether its replays have opened. Unlisted, they never do.
OPENS_WHEN: dict[str, Callable[[Game], bool]] = {
    Kind.RACE: race_is_over,
    Kind.EVENT: round_has_closed,
}


def may_watch(viewer: Viewer, game: Game) -> bool:
    """A finished game is open to anyone with its link, unless that would give a deal away."""
    # The restart of a game that was never begun is still ranked, so its cards must stay hidden.
    if game.playing or (game.deal.secret and not game.move_count):
        return False
    if not (game.rules.watchable or (game.kind in OPENS_WHEN and OPENS_WHEN[game.kind](game))):
        return False
    if viewer == game.player:
        return True
    if isinstance(viewer, Player) and (
        game.player_id in blocked_ids(viewer) or would_spoil(viewer, game)
    ):
        return False
    return game.player.is_active and may_see_deal(viewer, game.deal)


def may_see_deal(viewer: Viewer, deal: Deal) -> bool:
    """For someone who may watch a game of it. Otherwise they see only what they saw in play."""
    if not deal.secret:
        return True
    daily = Daily.objects.filter(deal=deal).first()
    if not isinstance(viewer, Player):
        return daily is None or daily.closed
    games = viewer.games.filter(deal=deal)
    if games.filter(status=Status.PLAYING, first_attempt=True).exists():
        return False
    return daily is None or daily.closed or games.filter(status=Status.WON).exists()


def may_know_player(viewer: Viewer, game: Game) -> bool:
    """A private player's shared replay doesn't name them to strangers."""
    if viewer == game.player or not game.player.private:
        return True
    return isinstance(viewer, Player) and are_friends(viewer, game.player)
