"""Seeded shuffles for the benchmarks. No fitting or tuning uses them."""

import random

from game.engine.cards import PACK_SIZE, Deal, pack


def seeded_deals(suits: int, count: int, purpose: str = "benchmark") -> list[Deal]:
    """A longer list starts with the same deals. Each purpose has deals of its own."""
    chance = random.Random(f"{purpose} for {suits}")
    return [tuple(chance.sample(pack(suits), PACK_SIZE)) for _ in range(count)]
