"""Pairs of different actions at once, on PostgreSQL. __main__.py makes a long run."""

import itertools

from tests.concurrency.actions import ACTIONS, WRITES_NOTHING
from tests.concurrency.coverage import way_of, ways_of_writing
from tests.concurrency.rounds import pairs, rehearse, stage

ROUNDS = 30


def test_every_way_of_writing_has_an_action(db, time_machine):
    covered = {way_of(it.request, it.body) for action in ACTIONS for it in action.requests}
    missing = ways_of_writing(time_machine) - covered - set(map(way_of, WRITES_NOTHING))
    assert not missing, "\n".join(["Add these to tests/concurrency/actions.py:", *sorted(missing)])


def test_no_pair_deadlocks_fails_or_leaves_what_a_rebuild_changes(transactional_db):
    with stage() as ready:
        runs, faults = rehearse(ready, ACTIONS)
        for pair in itertools.islice(pairs(ACTIONS, runs, seed=1), ROUNDS):
            faults += ready.together(*pair)
        assert not faults, "\n".join(faults)
        assert ready.waits, "No two actions met at a lock."
