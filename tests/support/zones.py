"""Time zones in which a test of a running site's daily is far from midnight."""

import datetime


def _zone(hours_ahead):
    # These names have their signs the other way round.
    return f"Etc/GMT{-hours_ahead:+d}" if hours_ahead else "UTC"


def _hour_in_utc():
    return datetime.datetime.now(datetime.UTC).hour


def noon_zone():
    return _zone(12 - _hour_in_utc())


def zones_a_date_apart():
    """One where a date has an hour or more to run, and one where the next has begun."""
    hour = _hour_in_utc()
    to_late_evening = min(22 - hour, -2 - hour, key=abs)
    return _zone(to_late_evening), _zone(to_late_evening + 2)
