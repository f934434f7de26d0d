from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import Player
from leaderboards.boards import tallies
from leaderboards.services import rebuilding

PROGRESS_EVERY = 1_000


class Command(BaseCommand):
    help = "Replays the games, and makes every result, record, streak and board afresh."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--player", metavar="NAME", help="only this player's")

    def handle(self, *args: Any, player: str | None, **options: Any) -> None:
        chosen = Player.objects.all() if player is None else Player.objects.named(player)
        ids = list(chosen.order_by("pk").values_list("pk", flat=True))
        if player is not None and not ids:
            raise CommandError(f"No player is called {player!r}.", returncode=2)
        broken = []
        for done, player_id in enumerate(ids, 1):
            broken += rebuilding.rebuild(player_id)
            if done % PROGRESS_EVERY == 0:
                self.stderr.write(f"{done:,} of {len(ids):,} players")
        if player is None:
            tallies.recount()
        self.stdout.write(f"Players rebuilt: {len(ids):,}.")
        if broken:
            games = ", ".join(map(str, broken))
            raise CommandError(f"These games do not replay, and have no result: {games}")
