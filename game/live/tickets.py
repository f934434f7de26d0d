"""A signed permission to open a stream, so that the stream itself needs no database."""

import uuid

from django.core import signing

from game.live.events import player_topic
from game.live.hub import Stream

PATH = "/live"
VALID_SECONDS = 60
_SALT = "game.live"


def stream_url(player_id: int, topic: uuid.UUID | None = None) -> str:
    return f"{PATH}?{signing.dumps([player_id, [str(topic)] if topic else []], salt=_SALT)}"


def redeem(ticket: str) -> Stream:
    """Raises `BadSignature`."""
    player_id, topics = signing.loads(ticket, salt=_SALT, max_age=VALID_SECONDS)
    return Stream(player_id, [player_topic(player_id), *topics])
