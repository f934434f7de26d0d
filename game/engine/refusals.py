"""Why a move is not allowed, in words that name face-up cards only."""

from game.engine.cards import ACE, KING, RANK_NAMES, Card
from game.engine.moves import Shift
from game.engine.position import COLUMNS, Position, run_length


def refuse_deal(position: Position, relaxed: bool) -> str | None:
    if not position.stock:
        return "The stock is empty: all five rows have been dealt."
    empty = [str(number) for number, column in enumerate(position.columns, 1) if not column.up]
    if relaxed or not empty:
        return None
    if position.cards_on_table < COLUMNS:
        return (
            "Every column must be filled before a deal, and the table has only "
            f"{_cards(position.cards_on_table)} for its ten columns."
        )
    if len(empty) == 1:
        return f"Column {empty[0]} must be filled before a deal."
    return f"Columns {', '.join(empty[:-1])} and {empty[-1]} must be filled before a deal."


def refuse_shift(position: Position, shift: Shift) -> str | None:
    source, target, count = shift
    if not (0 <= source < COLUMNS and 0 <= target < COLUMNS and count >= 1):
        return "A move takes at least one card, between columns 1 to 10."
    if source == target:
        return f"The cards are already in column {source + 1}."
    up = position.columns[source].up
    if not up:
        return f"Column {source + 1} is empty."
    if count > len(up):
        return f"Column {source + 1} has only {_cards(len(up))} face up, not {count}."
    if count > 1 and count > (movable := run_length(up)):
        return _broken_run(up[-movable - 1], up[-movable])
    landing = position.columns[target].up
    if landing and landing[-1].rank != up[-count].rank + 1:
        return _wrong_rank(up[-count], landing[-1])
    return None


def _broken_run(behind: Card, ahead: Card) -> str:
    cause = "their suits differ" if behind.rank == ahead.rank + 1 else "their ranks don't descend"
    return f"The {behind.name} and the {ahead.name} can't move together: {cause}."


def _wrong_rank(card: Card, landing: Card) -> str:
    if card.rank == KING:
        cause = "a king goes only to an empty column"
    elif landing.rank == ACE:
        cause = "nothing goes on an ace"
    else:
        cause = f"it needs {_a(card.rank + 1)}, and only {_a(landing.rank - 1)} fits there"
    return f"The {card.name} can't go on the {landing.name}: {cause}."


def _a(rank: int) -> str:
    return f"{'an' if rank in (ACE, 8) else 'a'} {RANK_NAMES[rank]}"


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"
