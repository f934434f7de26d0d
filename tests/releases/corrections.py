"""Differences from a kept release that are meant. docs/releases.md says how to add one."""

from tests.releases.comparing import Correction

CORRECTIONS = {
    "0b0ed3d": [
        Correction("rows > leaderboards_* > * > id", "A rebuild numbers derived rows afresh."),
        Correction("rows > challenges_attempt > * > changed_at", "A restore rewrites it."),
    ],
}
