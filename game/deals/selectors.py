"""Finding deals that are already proved."""

import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from game import numbered
from game.deals.models import DAILY_SUITS, Daily, Deal
from game.engine.cards import SUIT_COUNTS
from game.engine.notation import format_cards, format_moves
from spider_site.lib.refusals import TryLater


class DealNotReady(TryLater):
    def __init__(self) -> None:
        super().__init__(
            _("The next deal is still being proved winnable. It will be ready in a moment."),
            "deal_not_ready",
        )


def daily_deal(date: datetime.date, suits: int = DAILY_SUITS) -> Deal:
    daily = Daily.objects.select_related("deal").filter(date=date, suits=suits).first()
    if daily:
        return daily.deal
    if date < current_dates()[0]:
        words = _("This site had no %(suits)d-suit daily deal on %(date)s.")
        raise NotFound(words % {"suits": suits, "date": date}, "no_daily")
    raise DealNotReady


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


def open_dailies() -> QuerySet[Daily]:
    """Those whose date has not closed."""
    return Daily.objects.filter(date__gte=current_dates()[0])


def is_open_daily(deal: Deal) -> bool:
    return deal.secret and open_dailies().filter(deal=deal).exists()


def ready_to_deal() -> bool:
    pooled = Deal.objects.filter(in_pool=True).values_list("suits", flat=True).distinct()
    dates = current_dates()
    return set(pooled) == set(SUIT_COUNTS) and (
        Daily.objects.filter(date__in=dates, suits=DAILY_SUITS).count() == len(dates)
    )
