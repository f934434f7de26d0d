"""Views in and advice out, as JSON. docs/commands.md has the fields."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from game.engine.cards import PACK_SIZE, SUIT_COUNTS, pack
from game.engine.notation import card_names, format_moves, parse_card
from game.engine.position import RUNS_TO_WIN
from game.engine.view import ColumnView, View, masked
from game.solver import player
from game.solver.lines import follow

ALL_BUT_CERTAIN = 0.99
"""The highest chance that is stated while a card is hidden."""


class Situation(NamedTuple):
    """A view, with the suit count and the rule that it is played under."""

    view: View
    suits: int
    relaxed: bool


def parse_situation(fields: object) -> Situation:
    """Ignores unknown keys. Raises `ValueError`, naming the fault, unless a game could look so."""
    if not isinstance(fields, dict):
        raise ValueError("A view is a JSON object.")
    relaxed = fields.get("relaxed", False)
    if not isinstance(relaxed, bool):
        raise ValueError('"relaxed" must be true or false.')
    columns = tuple(
        ColumnView(_count(column, "down"), tuple(map(parse_card, _list(column, "up", str))))
        for column in _list(fields, "columns", dict)
    )
    runs = tuple(_list({"run_suits": [], **fields}, "run_suits", str))
    view, suits = View(columns, _count(fields, "deals_left"), runs), _count(fields, "suits")
    _check_copies(view, suits)
    player.check_view(view, suits)
    return Situation(view, suits, relaxed)


def situation_fields(situation: Situation) -> dict[str, Any]:
    """What `parse_situation` reads."""
    columns, deals_left, runs = situation.view
    return {
        "suits": situation.suits,
        "relaxed": situation.relaxed,
        "deals_left": deals_left,
        "run_suits": list(runs),
        "columns": [{"down": down, "up": card_names(up)} for down, up in columns],
    }


def advice_on(situation: Situation) -> dict[str, Any]:
    return advice_of(situation, player.coachs_plans(*situation))


def advice_of(situation: Situation, plans: Sequence[player.Plan]) -> dict[str, Any]:
    view, _, relaxed = situation
    most = 1.0 if masked(view).hides_nothing else ALL_BUT_CERTAIN
    listed = [
        {
            "moves": format_moves(moves),
            "chance": round(min(chance, most), 3),
            "reason": follow(view, moves, relaxed).reason.value,
        }
        for moves, chance in plans
    ]
    won = len(view.runs) == RUNS_TO_WIN
    return {"chance": listed[0]["chance"] if listed else float(won), "plans": listed}


def _check_copies(view: View, suits: int) -> None:
    """Names the card, which the search's own check can't."""
    seen = Counter(card for column in view.columns for card in column.up)
    held = Counter(pack(suits)) if suits in SUIT_COUNTS else seen
    for card, count in seen.items():
        if (count := count + view.runs.count(card.suit)) > held[card]:
            raise ValueError(
                f"{card} appears {count} times, completed runs included, "
                f"and a {suits}-suit pack holds {held[card]}."
            )


def _count(fields: dict[str, Any], key: str) -> int:
    value = fields.get(key)
    if type(value) is not int or not 0 <= value <= PACK_SIZE:
        raise ValueError(f'"{key}" must be a whole number from 0 to {PACK_SIZE}.')
    return value


def _list(fields: dict[str, Any], key: str, kind: type) -> list[Any]:
    items = fields.get(key)
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise ValueError(f'"{key}" must be a list of {"strings" if kind is str else "objects"}.')
    return items
