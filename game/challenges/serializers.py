"""How challenges leave the server: as progress, with no card."""

from typing import Any

from rest_framework import serializers

from accounts.models import Player
from game.challenges.models import Challenge, Outcome, Reply
from game.challenges.selectors import latest
from game.play.serializers import ProgressSerializer

ATTEMPTS_SHOWN = 100


class InvitationSerializer(serializers.Serializer[Any]):
    friend = serializers.CharField(max_length=150)


class AttemptSerializer(serializers.Serializer[Any]):
    challenge = serializers.UUIDField()
    suits = serializers.IntegerField()
    sender = serializers.CharField()
    player = serializers.CharField()
    display_name = serializers.CharField(help_text="The receiver's, or else `player`.")
    game = serializers.UUIDField(allow_null=True, help_text="Null until it is accepted.")
    declined = serializers.BooleanField()
    hinted = serializers.BooleanField()
    outcome = serializers.ChoiceField(Outcome.values, allow_null=True, help_text="The receiver's.")
    result = ProgressSerializer(allow_null=True)


class InboxSerializer(serializers.Serializer[Any]):
    results = AttemptSerializer(many=True)


class ChallengeSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    url = serializers.CharField()
    sender = serializers.CharField()
    sender_display_name = serializers.CharField(help_text="`sender`, if they have chosen none.")
    suits = serializers.IntegerField()
    relaxed = serializers.BooleanField()
    hinted = serializers.BooleanField()
    untimed = serializers.BooleanField()
    undo = serializers.BooleanField(help_text="As in the sender's game.")
    ghost = ProgressSerializer(
        many=True, help_text="The sender's progress. The last is the result."
    )
    game = serializers.UUIDField(allow_null=True, help_text="The asker's, once they accept.")
    attempts = AttemptSerializer(many=True, help_text="Everyone's for the sender, else one's own.")


def challenge_view(challenge: Challenge, viewer: Player | None) -> dict[str, Any]:
    attempts = latest(challenge.attempts.all())
    sent_it = viewer is not None and viewer.pk == challenge.sender_id
    shown = list(attempts[:ATTEMPTS_SHOWN] if sent_it else attempts.filter(player=viewer))
    return {
        "id": challenge.pk,
        "url": challenge.get_absolute_url(),
        "sender": challenge.sender_name,
        "sender_display_name": challenge.sender_display_name,
        "suits": challenge.deal.suits,
        "relaxed": challenge.relaxed,
        "hinted": challenge.hinted,
        "untimed": challenge.untimed,
        "undo": challenge.undo,
        "ghost": [point.as_dict() for point in challenge.ghost],
        "game": shown[0].game_id if shown and not sent_it else None,
        "attempts": [attempt_view(attempt) for attempt in shown],
    }


def attempt_view(reply: Reply) -> dict[str, Any]:
    game = reply.game
    return {
        "challenge": reply.challenge_id,
        "suits": reply.challenge.deal.suits,
        "sender": reply.challenge.sender_name,
        "player": reply.player_name,
        "display_name": reply.display_name,
        "game": reply.game_id,
        "declined": reply.declined,
        "hinted": bool(game and game.hinted),
        "outcome": reply.outcome or None,
        "result": reply.attempt.progress.as_dict() if reply.attempt and reply.outcome else None,
    }
