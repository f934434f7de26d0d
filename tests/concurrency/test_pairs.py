"""Pairs of different actions at once, on PostgreSQL. __main__.py makes a long run."""

import itertools

from tests.concurrency.actions import ACTIONS, WRITES_NOTHING
from tests.concurrency.coverage import way_of, ways_of_writing
from tests.concurrency.rounds import pairs, rehearse, stage

ROUNDS = 20
# Pairs that have clashed. The first action is held once it has locked or written to the table.
CLASHES = [
    ("guest POST /games/{in_event}/resign", "leaderboards_record", "guest POST /accounts/signup/"),
    ("guest POST /games/{open}/resign", "leaderboards_record", "guest POST /passkeys "),
    ("bo POST /games/{open}/resign", "leaderboards_record", "player/{bo_id}/change/"),
    ("player/{guest_id}/delete/", "leaderboards_entry", "guest POST /games/{daily}/moves"),
    ("ada GET /events/{ended}/standings", "events_entrant", "bo POST /settings/delete"),
    ("bo POST /settings/delete", "play_move", "guest POST /link/waiting"),
    ("bo POST /settings/delete", "play_move", "player/{bo_id}/change/"),
    ("guest POST /settings/delete", "play_move", "make_sign_in_link"),
    ("guest POST /games/{open}/apart", "accounts_player", "bo POST /games/{open}/apart"),
    ("ada POST /groups/{group_id}/leave", "groups_closedmonth", "group/{group_id}/delete/"),
]


def crossing(runs, first, table, second):
    [first], [second] = (
        [action for action in ACTIONS if part in str(action).replace("/api/v1", "")]
        for part in (first, second)
    )
    return first, second, runs[str(first)].first_held[table]


def test_every_way_of_writing_has_an_action(db, time_machine):
    covered = {way_of(it.request, it.body) for action in ACTIONS for it in action.requests}
    missing = ways_of_writing(time_machine) - covered - set(map(way_of, WRITES_NOTHING))
    assert not missing, "\n".join(["Add these to tests/concurrency/actions.py:", *sorted(missing)])


def test_no_pair_deadlocks_fails_or_leaves_what_a_rebuild_changes(transactional_db):
    with stage() as ready:
        runs, faults = rehearse(ready, ACTIONS)
        seeded = itertools.islice(pairs(ACTIONS, runs, seed=1), ROUNDS)
        for pair in (*(crossing(runs, *clash) for clash in CLASHES), *seeded):
            faults += ready.together(*pair)
        assert not faults, "\n".join(faults)
        assert ready.waits, "No two actions met at a lock."
