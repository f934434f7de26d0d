"""Django's database sessions and model backend, with the read that every request makes in SQL."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Player
from accounts.plain_sql import Rows, fetch

PLAYERS = Rows(Player)
_SESSIONS = Rows(Session)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        rows = fetch(
            "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s",
            self.session_key,
            _SESSIONS.prepared("expire_date", timezone.now()),
        )
        # Django knows how to disown a key that is not there.
        return self.decode(rows[0][0]) if rows else super().load()


class PlayerBackend(ModelBackend):
    def get_user(self, user_id: int) -> Player | None:
        return active_player("id = %s", user_id)


def active_player(condition: str, value: object) -> Player | None:
    rows = fetch(
        f"SELECT {PLAYERS.columns} FROM {PLAYERS.table} WHERE is_active AND {condition}", value
    )
    return PLAYERS.instance(rows[0]) if rows else None
