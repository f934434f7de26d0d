"""Two players' record against each other in challenges."""

from collections import Counter

from accounts.models import Player
from game.challenges.models import Attempt, Outcome


def challenge_record(player: Player, other: Player) -> tuple[int, int, int]:
    """The player's wins, losses and draws against the other, whoever sent each challenge."""
    received, sent = _outcomes(player, other), _outcomes(other, player)
    return (
        received[Outcome.WON] + sent[Outcome.LOST],
        received[Outcome.LOST] + sent[Outcome.WON],
        received[Outcome.DRAWN] + sent[Outcome.DRAWN],
    )


def _outcomes(receiver: Player, sender: Player) -> Counter[str]:
    attempts = Attempt.objects.filter(player=receiver, challenge__sender=sender)
    return Counter(attempts.values_list("outcome", flat=True))
