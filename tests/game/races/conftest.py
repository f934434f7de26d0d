import pytest
from django.utils import timezone


@pytest.fixture
def clock(db, time_machine):
    """Time stands still until the test shifts it."""
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine
