from tests.simulation.server import report, simulate

# In the last, a new guest's cookies arrive and their answer doesn't.
SEEDS = [*range(1, 18), 148]


def test_no_game_move_or_streak_is_lost_on_any_number_of_devices(transactional_db):
    for seed, faults, steps in simulate(SEEDS):
        assert not faults, report(seed, faults, steps)
