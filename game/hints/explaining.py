"""A plan in words that name its cards. Each sentence is worked out from the plan's positions."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.engine.cards import RANK_LETTERS, Card
from game.engine.moves import DEAL
from game.engine.notation import format_moves
from game.hints.steps import SPELLED_OUT, Deed, Step, steps_of
from game.solver.lines import Line

SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


def explain(line: Line) -> dict[str, Any]:
    """Its `aim`, its `steps`, and both together as `words`."""
    steps = [
        {"moves": format_moves(line.shifts[step.first : step.end]), "words": _told(line, step)}
        for step in steps_of(line)
    ]
    aim = _aim(line) if len(line.shifts) > SPELLED_OUT and len(steps) > 1 else ""
    if line.deals:
        steps.append({"moves": str(DEAL), "words": _("Then deal.") if steps else _("Deal now.")})
    words = " ".join([aim, *(step["words"] for step in steps)]).strip()
    return {"words": words, "aim": aim, "steps": steps}


def _aim(line: Line) -> str:
    if line.end.won:
        words = ngettext(
            "Every card is known, and %(count)d move wins.",
            "Every card is known, and %(count)d moves win.",
            len(line.shifts),
        )
        return words % {"count": len(line.shifts)}
    if line.deals:
        return _("The aim is to tidy the table, and then deal.")
    if line.turned_column is not None:
        return _("The aim is to turn a card in column %(to)d.") % {"to": line.turned_column + 1}
    return _("The aim is to complete a run.") if line.end.runs != line.start.runs else ""


def _told(line: Line, step: Step) -> str:
    before, after = line.positions[step.first], line.positions[step.end]
    names = {
        "card": _name(step.card),
        "onto": step.other and _name(step.other),
        "from": step.source + 1,
        "to": step.target + 1,
    }
    sentences = [_deed(step, clears=not after.columns[step.source].up) % names]
    if after.runs != before.runs and step.deed is not Deed.COMPLETE:
        sentences.append(_completion(step.card.suit))
    turned = line.turned_column if after.face_down < before.face_down else None
    if turned is not None and step.deed is not Deed.TURN:
        sentences.append(_("A card then turns in column %(column)d.") % {"column": turned + 1})
    return " ".join(sentences)


def _deed(step: Step, clears: bool) -> str:
    match step.deed:
        case Deed.MOVE | Deed.CARRY if step.other and clears:
            return _("Clear column %(from)d, with the %(card)s on the %(onto)s.")
        case Deed.MOVE if step.other:
            return _("Put the %(card)s on the %(onto)s.")
        case Deed.MOVE:
            return _("Move the %(card)s to empty column %(to)d.")
        case Deed.CARRY if step.other:
            return _("Carry the %(card)s and its cards to the %(onto)s.")
        case Deed.CARRY:
            return _("Carry the %(card)s and its cards to empty column %(to)d.")
        case Deed.SWAP:
            return _("Swap the %(card)s and the %(onto)s.")
        case Deed.FILL:
            return _("Fill the empty columns.")
        case Deed.COMPLETE:
            return _("Complete a run in column %(to)d.")
        case Deed.TURN:
            return _("Turn a card in column %(from)d.")
        case Deed.CLEAR:
            return _("Clear column %(from)d.")
        case Deed.JOIN:
            return _("Make way, and join the %(card)s to the %(onto)s.")


def _name(card: Card) -> str:
    return RANK_LETTERS[card.rank - 1].replace("T", "10") + SIGNS[card.suit]


def _completion(suit: str) -> str:
    return {
        "S": _("A run of spades is completed."),
        "H": _("A run of hearts is completed."),
        "D": _("A run of diamonds is completed."),
        "C": _("A run of clubs is completed."),
    }[suit]
