"""Who may watch a finished game, and who may see its hidden cards."""

from django.contrib.auth.models import AnonymousUser

from accounts.friends import are_friends, blocked_ids
from accounts.models import Player
from game.deals.models import Daily, Deal
from game.play.models import Game, Status
from game.play.signals import replay_requested

Viewer = Player | AnonymousUser


def may_watch(viewer: Viewer, game: Game) -> bool:
    """A finished game is open to anyone with its link, unless that would give a deal away."""
    # The restart of a game that was never begun is still ranked, so its cards must stay hidden.
    if game.playing or (game.deal.secret and not game.move_count):
        return False
    verdicts: list[object] = [
        verdict for _, verdict in replay_requested.send(Game, viewer=viewer, game=game)
    ]
    if False in verdicts:
        return False
    if viewer == game.player:
        return True
    if not game.player.is_active:
        return False
    if isinstance(viewer, Player) and game.player_id in blocked_ids(viewer):
        return False
    return may_see_deal(viewer, game.deal)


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
