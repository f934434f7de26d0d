"""Views in and advice out, as JSON. docs/player.md has the fields."""

from typing import Any, NamedTuple

from game.engine.cards import PACK_SIZE
from game.engine.notation import card_names, format_moves, parse_card
from game.engine.position import RUNS_TO_WIN
from game.engine.view import ColumnView, View
from game.solver import player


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
    plans = [
        {"moves": format_moves(moves), "chance": round(chance, 3), "reason": reason.value}
        for moves, chance, reason in player.plans(*situation)
    ]
    won = len(situation.view.runs) == RUNS_TO_WIN
    return {"chance": plans[0]["chance"] if plans else float(won), "plans": plans}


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
