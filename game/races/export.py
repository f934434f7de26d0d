"""The races' part of a player's export."""

from typing import Any

from accounts.models import Player
from game.races.models import Race
from game.races.serializers import race_view
from spider_site.lib.downloads import in_batches


def export_races(player: Player) -> dict[str, Any]:
    races = Race.objects.filter(seats__player=player).order_by("created_at")
    return {
        "races": (race_view(race, player.pk) for race in in_batches(races)),
        "ratings": list(player.ratings.values("suits", "points", "mu", "sigma", "played", "won")),
    }
