from tests.simulation.server import report, simulate

SEEDS = range(1, 19)


def test_no_game_move_or_streak_is_lost_on_any_number_of_devices(transactional_db):
    for seed, faults, steps in simulate(SEEDS):
        assert not faults, report(seed, faults, steps)
