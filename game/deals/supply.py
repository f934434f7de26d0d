"""Shuffling and proving secret deals: the workers' side of the pool and the dailies."""

import datetime
import itertools
import math
import secrets
from collections import Counter
from collections.abc import Container

from django.conf import settings
from django.db import IntegrityError, transaction

from game.deals.models import DAILY_SUITS, Daily, Deal, Grade
from game.deals.selectors import current_dates
from game.engine.cards import SUIT_COUNTS, pack
from game.engine.notation import format_cards, format_moves
from game.engine.position import opening
from game.solver import player, solve

PROOF_SECONDS = 3.0
POOL_PAR_SECONDS = 0.15
DAILY_PAR_SECONDS = 1.0


def supply_next() -> bool:
    """Works on whatever is needed soonest. False when nothing is."""
    shelves = Counter(Deal.objects.filter(in_pool=True).values_list("suits", "grade"))
    shelf_size = math.ceil(settings.DEAL_POOL_SIZE / len(Grade))
    short = {
        suits: {grade for grade in Grade.values if shelves[suits, grade] < shelf_size}
        for suits in SUIT_COUNTS
    }
    pooled = Counter(suits for suits, _ in shelves.elements())
    daily = _most_needed_daily()
    if daily and (len(pooled) == len(SUIT_COUNTS) or _holds_up_the_site(*daily)):
        _add_daily(*daily)
    elif any(short.values()):
        scarcest = min(filter(short.get, SUIT_COUNTS), key=pooled.__getitem__)
        _add_to_pool(scarcest, short[scarcest])
    else:
        return False
    return True


def _most_needed_daily() -> tuple[datetime.date, int] | None:
    first, *_, last = current_dates()
    prepared = set(Daily.objects.filter(date__gte=first).values_list("date", "suits"))
    days = (last - first).days + settings.DAILIES_AHEAD
    dates = [first + datetime.timedelta(offset) for offset in range(days)]
    missing = set(itertools.product(dates, SUIT_COUNTS)) - prepared
    return min(missing, key=lambda daily: (not _holds_up_the_site(*daily), daily), default=None)


def _holds_up_the_site(date: datetime.date, suits: int) -> bool:
    """A new site is ready once it has these dailies, and a deal of each suit count."""
    return suits == DAILY_SUITS and date in current_dates()


def _add_to_pool(suits: int, grades: Container[str]) -> None:
    if deal := _proved_shuffle(suits, grades, POOL_PAR_SECONDS):
        deal.in_pool = True
        deal.save()


def _add_daily(date: datetime.date, suits: int) -> None:
    if deal := _proved_shuffle(suits, Grade.values, DAILY_PAR_SECONDS):
        try:
            with transaction.atomic():
                deal.save()
                Daily.objects.create(date=date, suits=suits, deal=deal)
        except IntegrityError:
            pass  # another worker made this daily meanwhile


def proved_deal(suits: int) -> Deal | None:
    """An unsaved deal of any grade that never enters the pool, or None if this shuffle fails."""
    return _proved_shuffle(suits, Grade.values, POOL_PAR_SECONDS)


def _proved_shuffle(suits: int, grades: Container[str], par_seconds: float) -> Deal | None:
    cards = list(pack(suits))
    secrets.SystemRandom().shuffle(cards)
    grade = player.grade(tuple(cards))
    if grade not in grades:
        return None
    start = opening(tuple(cards))
    proof = solve(start, seconds=PROOF_SECONDS)
    if proof.verdict != "winnable":
        return None
    shortened = solve(start, seconds=par_seconds, shorten=True)
    line = min(proof.moves, shortened.moves or proof.moves, key=len)
    return Deal(
        suits=suits,
        grade=grade,
        cards=format_cards(cards),
        solution=format_moves(line),
        par=len(line),
    )
