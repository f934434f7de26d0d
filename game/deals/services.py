"""Handing out deals that are already proved. Nothing here searches."""

import datetime
from collections.abc import Sequence

from django.utils import timezone
from rest_framework.exceptions import NotFound

from game import numbered
from game.deals.models import Daily, Deal
from game.engine.cards import SUIT_COUNTS
from game.engine.moves import Forward
from game.engine.notation import format_cards, format_moves
from spider_site.lib.queues import send_after_commit
from spider_site.lib.refusals import TryLater


class DealNotReady(TryLater):
    def __init__(self) -> None:
        super().__init__(
            "The next deal is still being proved winnable. It will be ready in a moment.",
            "deal_not_ready",
        )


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


def daily_deal(date: datetime.date) -> Deal:
    daily = Daily.objects.select_related("deal").filter(date=date).first()
    if daily:
        return daily.deal
    if date < current_dates()[0]:
        raise NotFound(f"This site had no daily deal on {date}.", "no_daily")
    raise DealNotReady


def numbered_deal(suits: int, number: int) -> Deal:
    """The catalogue's deal, which gets its row when it is first played."""
    deal = catalogue_entry(suits, number)
    fields = {"cards": deal.cards, "solution": deal.solution, "par": deal.par, "secret": False}
    stored, _ = Deal.objects.get_or_create(suits=suits, number=number, defaults=fields)
    if len(deal.par_line) < len(stored.par_line):  # a later release may ship a shorter line
        offer_line(stored, deal.par_line)
        stored.refresh_from_db()
    return stored


def catalogue_entry(suits: int, number: int) -> Deal:
    """A numbered deal as it is shipped, unsaved."""
    try:
        cards, line, par = numbered.numbered_deal(suits, number)
    except numbered.NoSuchDeal as error:
        raise NotFound(str(error), "no_such_deal") from None
    return Deal(
        suits=suits, number=number, cards=format_cards(cards), solution=format_moves(line), par=par
    )


def current_dates() -> list[datetime.date]:
    """The dates that it can be somewhere on Earth."""
    today = timezone.now().date()
    return [today + datetime.timedelta(offset) for offset in (-1, 0, 1)]


def ready_to_deal() -> bool:
    pooled = Deal.objects.filter(in_pool=True).values_list("suits", flat=True).distinct()
    dates = current_dates()
    return set(pooled) == set(SUIT_COUNTS) and (
        Daily.objects.filter(date__in=dates).count() == len(dates)
    )


def offer_line(deal: Deal, line: Sequence[Forward]) -> None:
    """Keeps a replayed win under the standard rule as the par line, if none known is shorter."""
    Deal.objects.filter(pk=deal.pk).exclude(par__lte=len(line)).update(
        solution=format_moves(line), par=len(line)
    )
