import datetime
from itertools import product

import pytest

from game.deals import supply
from game.deals.models import Daily, Deal, closing_time
from game.deals.selectors import current_dates, ready_to_deal
from game.deals.tasks import stock_up
from game.engine.history import replay
from game.solver import Solution
from tests.support.games import make_daily

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def small_supply(settings, monkeypatch):
    settings.DEAL_POOL_SIZE, settings.DAILIES_AHEAD = 1, 2
    monkeypatch.setattr(supply, "DAILY_PAR_SECONDS", supply.POOL_PAR_SECONDS)


@pytest.mark.slow
def test_workers_fill_the_pool_and_the_dailies_with_deals_that_the_engine_wins(client):
    assert client.get("/healthz").status_code == 503
    while supply.supply_next():
        pass
    assert client.get("/healthz").status_code == 200
    shelves = Deal.objects.filter(in_pool=True).values_list("suits", "grade")
    assert sorted(shelves) == sorted(product([1, 2, 4], ["easy", "medium", "hard"]))
    first = current_dates()[0]
    assert sorted(Daily.objects.values_list("date", "suits", "deal__suits")) == [
        (first + datetime.timedelta(days), suits, suits) for days in range(4) for suits in (1, 2, 4)
    ]
    for deal in Deal.objects.all():
        assert replay(deal.order, deal.par_line).position.won
        assert (deal.par, deal.secret) == (len(deal.par_line), True)

    deals = Deal.objects.count()
    stock_up()
    assert Deal.objects.count() == deals


def test_a_shuffle_that_is_not_proved_is_never_offered(monkeypatch):
    monkeypatch.setattr(supply, "solve", lambda *args, **kwargs: Solution("unknown", (), 0))
    for _ in range(3):
        assert supply.supply_next()
    assert not Deal.objects.exists()
    assert not ready_to_deal()


def test_two_workers_on_one_date_leave_one_daily(monkeypatch):
    date = current_dates()[0]
    theirs = make_daily(date)
    monkeypatch.setattr(supply, "_most_needed_daily", lambda: (date, 2))
    supply.supply_next()
    assert (Daily.objects.get().deal, Deal.objects.count()) == (theirs.deal, 1)


def test_a_date_closes_at_midnight_utc_two_days_later():
    assert closing_time(datetime.date(2026, 12, 31)).isoformat() == "2027-01-02T00:00:00+00:00"
