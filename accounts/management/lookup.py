"""What the commands for accounts share."""

from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection

from accounts.models import Player


def make_tables_if_new() -> None:
    """So that a command works before the first `spider serve`."""
    if not connection.introspection.table_names():
        call_command("migrate", interactive=False, verbosity=0)


def find_player(name: str) -> Player:
    """By name, in any letter case. A display name isn't unique, so it only gets suggestions."""
    make_tables_if_new()
    if player := Player.objects.named(name).first():
        return player
    namesakes = Player.objects.filter(display_name__iexact=name, is_active=True).order_by("pk")
    suggestions = [
        f"\n  {each.username} is shown as {each.display_name}, joined on "
        f"{each.date_joined:%Y-%m-%d} and has {each.games.count()} games"
        for each in namesakes[:20]
    ]
    raise CommandError(f"No player is called {name}.{''.join(suggestions)}", returncode=2)
