"""Handing out deals that are already proved. Nothing here searches."""

from collections.abc import Sequence

from django.db.models import PROTECT, Exists, ForeignObjectRel, OuterRef

from game.deals.models import Deal
from game.deals.selectors import (
    DealNotReady,
    catalogue_entry,
)
from game.engine.moves import Forward
from game.engine.notation import format_moves
from spider_site.lib.queues import send_after_commit
from spider_site.lib.steps import step

DEALS_A_STEP = 200


def take_from_pool(suits: int, grade: str | None = None) -> Deal:
    """A secret deal that nobody has had. Call it in the transaction that uses the deal."""
    pool = Deal.objects.filter(in_pool=True, suits=suits)
    if grade:
        pool = pool.filter(grade=grade)
    deal = pool.select_for_update(skip_locked=True).order_by("id").first()
    if deal is None:
        raise DealNotReady
    deal.in_pool = False
    deal.save(update_fields=["in_pool"])
    send_after_commit("game.deals.tasks.stock_up", expires=10)
    return deal


def numbered_deal(suits: int, number: int) -> Deal:
    """The catalogue's deal, which gets its row when it is first played."""
    deal = catalogue_entry(suits, number)
    fields = {"cards": deal.cards, "solution": deal.solution, "par": deal.par, "secret": False}
    stored, _ = Deal.objects.get_or_create(suits=suits, number=number, defaults=fields)
    if len(deal.par_line) < len(stored.par_line):  # a later release may ship a shorter line
        offer_line(stored, deal.par_line)
        stored.refresh_from_db()
    return stored


def offer_line(deal: Deal, line: Sequence[Forward]) -> None:
    """Keeps a replayed win under the standard rule as the par line, if none known is shorter."""
    Deal.objects.filter(pk=deal.pk).exclude(par__lte=len(line)).update(
        solution=format_moves(line), par=len(line)
    )


def delete_unused_deals() -> None:
    """Those whose games went with their players. Numbered deals keep their rows for their pars."""
    unused = Deal.objects.filter(in_pool=False, number=None)
    for field in Deal._meta.get_fields(include_hidden=True):
        if isinstance(field, ForeignObjectRel) and field.on_delete is PROTECT:
            users = field.field.model._base_manager.filter(**{field.field.name: OuterRef("pk")})
            unused = unused.filter(~Exists(users))
    found = list(unused.values_list("pk", flat=True))
    for start in range(0, len(found), DEALS_A_STEP):
        with step():
            unused.filter(pk__in=found[start : start + DEALS_A_STEP]).delete()
