"""Differences from a kept release that are meant. docs/releases.md says how to add one."""

from tests.releases.comparing import Correction

CORRECTIONS = {
    "0b0ed3d": [
        Correction("rows > leaderboards_* > * > id", "A rebuild numbers derived rows afresh."),
        *(
            Correction(f"answers > * > {place}", "A resigned game's time ends at its last move.")
            for place in (
                "/api/v1/games* > seconds",
                "/api/v1/me/export > * > seconds",
                "/records/export.csv > body > * > 10",
            )
        ),
        Correction("api > /api/v1/me > * > name > readOnly", "An account can be renamed."),
        Correction("api > /api/v1/guests > * > name > readOnly", "The same."),
        Correction("api > /api/v1/leaderboards/* > scope > schema > pattern", "And `bots`."),
        Correction("* > pure", "Only a first attempt without hints is pure.", False),
        Correction("answers > * > /records/export.csv > body > * > 12", "The same.", "False"),
        Correction("answers > * > /api/v1/numbered/2/17 > body > par", "A shorter win.", 95),
    ],
}
