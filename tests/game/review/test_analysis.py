from game.engine.moves import DEAL, UNDO
from game.review import analysis
from game.review.course import Course
from game.solver import Solution
from tests.support.fatal_move import AT, CARDS, FATAL, LINE

PAR = len(LINE)


def analyse(moves, par_line=LINE):
    return analysis.analyse(Course(CARDS, moves, False), par_line, lambda progress: None)


def test_the_fatal_move_is_named_by_its_place_in_the_history():
    found = analyse([DEAL, UNDO, *LINE[:AT], FATAL, UNDO, FATAL])
    turn = found["turning_point"]
    assert (turn["at"], turn["played"], turn["verdict"]) == (AT + 4, str(FATAL), "lost")
    assert turn["kept"] == found["best"][AT + 4] != str(FATAL)
    assert found["verdicts"][-4:] == ["winnable", "lost", "winnable", "lost"]
    assert (found["needed"][0] <= PAR, found["needed"][-1]) == (True, None)


def test_a_won_game_counts_down_to_nothing_even_with_no_par_line():
    found = analyse(LINE, par_line=())
    assert set(found["verdicts"]) == {"winnable"}
    assert all(needed <= PAR - played for played, needed in enumerate(found["needed"]))
    assert (found["needed"][-1], found["turning_point"]) == (0, None)


def test_a_search_that_runs_out_of_time_is_shown_as_unknown(monkeypatch):
    monkeypatch.setattr(analysis, "solve", lambda *args, **kwargs: Solution("unknown", (), 0))
    found = analyse([*LINE[:2], DEAL, DEAL, DEAL])
    assert found["verdicts"][-2:] == ["unknown", "unknown"]
    assert found["turning_point"]["verdict"] == "unknown"
    assert analyse([DEAL], par_line=())["turning_point"] is None
