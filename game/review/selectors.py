from collections import Counter
from typing import NamedTuple

from django.db.models import Min, QuerySet

from accounts.models import Player
from game.hints.drawbacks import Fault
from game.play.kinds import Kind, kinds_with
from game.play.models import Game
from game.review.models import Review

REVIEWS_READ = 40


class Habits(NamedTuple):
    accuracies: list[int]
    """Oldest first."""
    costs: list[tuple[Fault, int]]
    """The points of winning chance that each kind of fault has cost, the dearest first."""


def habits_of(player: Player, suits: int) -> Habits:
    """From the player's latest reviewed games."""
    games = player.games.filter(suits=suits, kind__in=kinds_with("counted"), hinted=False)
    reviews = Review.objects.filter(game__in=games, judgement__isnull=False)
    latest = reviews.order_by("-game__created_at").values_list("judgement", flat=True)
    judgements = [each for each in latest[:REVIEWS_READ] if each and each["decisions"]][::-1]
    costs = Counter[Fault]()
    for decision in (each for judgement in judgements for each in judgement["decisions"]):
        if "fault" in decision:
            costs[Fault(decision["fault"])] += round(100 * decision["cost"])
    return Habits([round(each["accuracy"]) for each in judgements], costs.most_common())


def brought_games(player: Player) -> QuerySet[Game]:
    """Newest first. Later practice at the same deals is left out."""
    own_deals = player.games.filter(kind=Kind.PRACTICE, deal__secret=False, deal__number=None)
    first = own_deals.values("deal").annotate(first=Min("created_at")).values("first")
    return own_deals.filter(created_at__in=first).order_by("-created_at")
