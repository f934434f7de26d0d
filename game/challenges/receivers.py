"""What challenges do when games and accounts change."""

from typing import Any

from django.contrib.auth.models import AnonymousUser

from accounts.models import Player
from game.challenges import services
from game.challenges.ghosts import judge
from game.challenges.models import Attempt
from game.challenges.serializers import attempt_view, challenge_view
from game.play.models import Game, Kind


def record_outcome(game: Game, **kwargs: Any) -> None:
    if game.kind != Kind.CHALLENGE:
        return
    if attempt := Attempt.objects.filter(game=game).select_related("challenge").first():
        attempt.outcome = judge(attempt.challenge, game)
        attempt.save(update_fields=["outcome", "changed_at"])
        services.announce(attempt.challenge, attempt.player_id)


def may_replay(viewer: Player | AnonymousUser | None, game: Game, **kwargs: Any) -> bool | None:
    """Each side may watch the other once the receiver's game has ended, and not before."""
    if not isinstance(viewer, Player) or viewer.pk == game.player_id:
        return None
    attempt = (
        Attempt.objects.filter(player=viewer, challenge__game=game).first()
        or Attempt.objects.filter(game=game, challenge__sender=viewer).first()
    )
    return None if attempt is None else bool(attempt.outcome)


def move_challenges(guest: Player, player: Player, **kwargs: Any) -> None:
    played = guest.attempts.exclude(game=None)
    player.attempts.filter(game=None, challenge__in=played.values("challenge")).delete()
    guest.attempts.exclude(challenge__in=player.attempts.values("challenge")).update(player=player)
    guest.challenges.update(sender=player)
    player.attempts.filter(challenge__sender=player).delete()


def export_challenges(player: Player, **kwargs: Any) -> dict[str, Any]:
    sent = player.challenges.select_related("sender", "deal").order_by("created_at")
    received = services.latest(player.attempts.all())
    return {
        "challenges_sent": [challenge_view(challenge, player) for challenge in sent],
        "challenges_received": [attempt_view(attempt) for attempt in received],
    }
