import pytest

from game.events.services import upkeep
from tests.support.games import secret_deal
from tests.support.records import Clock, utc


@pytest.fixture
def clock(db, time_machine, monkeypatch):
    monkeypatch.setattr(upkeep, "proved_deal", secret_deal)
    time_machine.move_to(utc("2026-06-10 18:00"), tick=False)
    return Clock(time_machine)
