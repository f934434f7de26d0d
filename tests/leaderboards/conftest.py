import pytest
import time_machine

from tests.support.records import Clock, utc


@pytest.fixture
def clock(db):
    """The server's clock, stopped at noon on Wednesday 10 June 2026."""
    with time_machine.travel(utc("2026-06-10 12:00"), tick=False) as traveller:
        yield Clock(traveller)
