from tests.simulation.server import report, simulate

LOST_ANSWER_TO_A_NEW_GUEST, CLOSED_TAB_KEEPS_ITS_LOCK = 148, 411
SEEDS = [*range(1, 17), LOST_ANSWER_TO_A_NEW_GUEST, CLOSED_TAB_KEEPS_ITS_LOCK]


def test_no_game_move_or_streak_is_lost_on_any_number_of_devices(transactional_db):
    for seed, faults, steps in simulate(SEEDS):
        assert not faults, report(seed, faults, steps)
