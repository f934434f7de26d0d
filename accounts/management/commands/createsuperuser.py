from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.exceptions import ValidationError

from accounts.management.lookup import make_tables_if_new
from accounts.models import Player


class Command(createsuperuser.Command):
    help = "Make an account that can use the admin."

    def execute(self, *args: Any, **options: Any) -> Any:
        make_tables_if_new()
        return super().execute(*args, **options)

    def _validate_username(self, username: str, *args: Any) -> str | None:
        """Django has no public hook that covers both the prompt and `--username`."""
        try:
            Player().check_name(Player.normalize_username(username))
        except ValidationError as error:
            return " ".join(error.messages)
        return None
