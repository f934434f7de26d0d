"""The shuffle behind the numbered deals. Any change here would change what a number means."""

from game.engine.cards import PACK_SIZE, Deal, pack

_LOW_32_BITS = 0xFFFFFFFF


def shuffle(suits: int, number: int, attempt: int = 0) -> Deal:
    """`attempt` is 0 except for the few numbers whose first shuffle could not be won."""
    cards = list(pack(suits))
    seed = attempt << 24 | suits << 21 | number << 7
    for last in range(PACK_SIZE - 1, 0, -1):
        chosen = _mix(_mix(seed | last)) % (last + 1)
        cards[last], cards[chosen] = cards[chosen], cards[last]
    return tuple(cards)


def _mix(bits: int) -> int:
    """The 32-bit finaliser of MurmurHash3."""
    bits = (bits ^ bits >> 16) * 0x85EBCA6B & _LOW_32_BITS
    bits = (bits ^ bits >> 13) * 0xC2B2AE35 & _LOW_32_BITS
    return bits ^ bits >> 16
