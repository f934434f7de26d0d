"""The challenges' part of a player's export."""

from typing import Any

from accounts.models import Player
from game.challenges.selectors import latest
from game.challenges.serializers import attempt_view, challenge_view
from spider_site.lib.downloads import in_batches


def export_challenges(player: Player) -> dict[str, Any]:
    sent = player.challenges.select_related("sender", "deal").order_by("created_at")
    received = latest(player.attempts.all())
    return {
        "challenges_sent": (challenge_view(challenge, player) for challenge in in_batches(sent)),
        "challenges_received": [attempt_view(attempt) for attempt in received],
    }
