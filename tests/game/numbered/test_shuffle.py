import hashlib
import json
from collections import Counter
from pathlib import Path

import pytest

from game.engine.cards import pack
from game.engine.notation import format_cards
from game.numbered.catalogue import LAST_NUMBER, SHIPPED
from game.numbered.shuffle import shuffle

pytestmark = pytest.mark.slow

VECTORS = json.loads((Path(__file__).parents[2] / "vectors/numbered.json").read_bytes())

# SHA-256 of the 10,000 deals, one a line. These must never change.
CHECKSUMS = {
    1: "ac162e83c6be584b12c47db34a362057bc34934fa589e8723710ec0cd1571a34",
    2: "8ede06dd1f90be6220262104ea8dfeb0d81c4c2c60d25f887170d4d3346e96cf",
    4: "a0aacd82ddf55fbed3c69ce54ba29e54996ccc6c826872f5d81228bd55fa89f2",
}


@pytest.mark.parametrize("vector", VECTORS, ids=lambda v: f"{v['suits']}-{v['number']}")
def test_vectors(vector):
    cards = shuffle(vector["suits"], vector["number"], vector["attempt"])
    assert format_cards(cards) == vector["cards"]
    assert Counter(cards) == Counter(pack(vector["suits"]))


@pytest.mark.parametrize("suits", CHECKSUMS)
def test_every_number_keeps_its_own_cards(suits):
    deals = [
        format_cards(shuffle(suits, number, SHIPPED.attempt(suits, number))) + "\n"
        for number in range(1, LAST_NUMBER + 1)
    ]
    assert len(set(deals)) == LAST_NUMBER
    assert hashlib.sha256("".join(deals).encode()).hexdigest() == CHECKSUMS[suits]


def test_any_rank_is_as_likely_in_any_place():
    deals = 1300
    seen = Counter(
        (place, card.rank) for n in range(1, deals + 1) for place, card in enumerate(shuffle(1, n))
    )
    expected = deals / 13
    chi_square = sum((times - expected) ** 2 / expected for times in seen.values())
    assert len(seen) == 104 * 13
    assert 1050 < chi_square < 1450  # a fair shuffle gives 1248, give or take 50
