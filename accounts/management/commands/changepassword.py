from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management.base import CommandError

from accounts.management.lookup import find_player


class Command(changepassword.Command):
    help = "Set an account's password. That signs its devices out and revokes its tokens."

    def handle(self, *args: Any, **options: Any) -> Any:
        if options["username"]:
            player = find_player(options["username"])
            if player.is_guest:
                words = f"A guest has no password. Let them in with: spider link {player}"
                raise CommandError(words, returncode=2)
            options["username"] = player.username
        return super().handle(*args, **options)
