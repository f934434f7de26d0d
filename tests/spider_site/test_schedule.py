import datetime
from collections import Counter

import pytest
from django.conf import settings

from spider_site import schedule
from spider_site.celery import app


def test_every_sweep_is_a_task():
    app.loader.import_default_modules()
    assert set(settings.SWEEP_SECONDS) - set(app.tasks) == set()


@pytest.mark.parametrize("days", [-30, 0, 30])
def test_each_sweep_keeps_its_interval_whatever_the_clock_does(monkeypatch, time_machine, days):
    time_machine.move_to(datetime.datetime.now(datetime.UTC), tick=False)
    scheduler, sent, elapsed = schedule.MonotonicScheduler(app), Counter(), 0
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry: sent.update([entry.task]))
    monkeypatch.setattr(schedule, "monotonic", lambda: elapsed)
    elapsed += scheduler.tick()
    assert sent == dict.fromkeys(settings.SWEEP_SECONDS, 1)
    time_machine.shift(datetime.timedelta(days))
    while elapsed <= 3600:
        elapsed += scheduler.tick()
    assert sent == {task: 1 + 3600 // seconds for task, seconds in settings.SWEEP_SECONDS.items()}
