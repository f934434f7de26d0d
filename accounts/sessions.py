"""Django's database sessions, each read in one query with its player."""

import zlib
from typing import Any

from django.contrib import auth
from django.contrib.auth import middleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends import db
from django.core.signing import TimestampSigner
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from accounts.models import Player, Session
from spider_site.lib.prepared_sql import Columns, Statement, stored

PLAYERS = Columns(Player)
_WITH_PLAYER = Statement(
    f"SELECT {PLAYERS.selected}, session_data FROM accounts_session "
    "JOIN accounts_player ON accounts_player.id = player_id "
    "WHERE session_key = %s AND expire_date > %s AND is_active"
)


class _AnyKey(TimestampSigner):
    def unsign(self, value: str, max_age: object = None) -> str:
        return value.rsplit(self.sep, 2)[0]


class SessionStore(db.SessionStore):
    player: Player | None = None
    """Whose session it was when it was loaded."""

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        session: Any = super().create_model_instance(data)
        session.player_id = data.get(auth.SESSION_KEY)
        return session

    def load(self) -> dict[str, Any]:
        rows = _WITH_PLAYER(self.session_key, stored(Session, "expire_date", timezone.now()))
        if not rows:
            return super().load()
        self.player = PLAYERS.instance(rows[0])
        return self.decode(rows[0][-1])

    def decode(self, session_data: str | bytes) -> dict[str, Any]:
        """Whatever key signed it, so that guests outlast a change of SECRET_KEY. The data never
        leaves the database, and `Player.accepts_session` decides whether it signs anyone in."""
        try:
            return dict(_AnyKey().unsign_object(str(session_data)))
        except (ValueError, zlib.error):
            return {}

    def is_empty(self) -> bool:
        """Django deletes an empty session's cookie. Only one that this request has ended counts.

        A request that crosses a sign-up has the old key, and would delete the new cookie.
        """
        return self.modified and super().is_empty()


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.user = SimpleLazyObject(lambda: _signed_in(request))  # type: ignore[assignment]


def _signed_in(request: HttpRequest) -> Player | AnonymousUser:
    """Django decides every case but the plain one, which needs no second query."""
    proof = request.session.get(auth.HASH_SESSION_KEY, "")
    player: Player | None = getattr(request.session, "player", None)
    if not (player and player.accepts_session(proof)):
        return auth.get_user(request)
    # Django would change the cookie too, which signs out a browser that misses the answer.
    if proof != (current := player.get_session_auth_hash()):
        request.session[auth.HASH_SESSION_KEY] = current
    return player
