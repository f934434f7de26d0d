import pytest
from django.core.management import call_command

from game.engine.position import opening
from game.management.commands import catalogue
from game.numbered import numbered_deal, upkeep
from game.numbered.shuffle import shuffle
from game.numbered.storage import Storage
from game.solver import Solution, solve


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "replaced.json").write_text('{"1": {}, "2": {}, "4": {}}')
    return tmp_path


def build(folder, numbers, nodes=5000, improve=False):
    return upkeep.build(Storage(folder), 1, numbers, nodes=nodes, improve=improve, jobs=2)


def test_an_interrupted_build_goes_on_where_it_stopped(folder):
    interrupted = build(folder, [499, 500, 501])
    assert next(interrupted) == 499
    interrupted.close()

    assert list(build(folder, [499, 500, 501])) == [500, 501]
    assert [upkeep.fault_in(Storage(folder), 1, n) for n in (499, 500, 501)] == [None] * 3


def test_improving_only_ever_lowers_par(folder):
    list(build(folder, [1]))
    first = numbered_deal(1, 1, Storage(folder))
    assert list(build(folder, [1], nodes=100_000, improve=True)) == [1]
    assert list(build(folder, [1], nodes=5000, improve=True)) == []
    assert list(build(folder, [1], nodes=1, improve=True)) == []

    improved = numbered_deal(1, 1, Storage(folder))
    assert improved.par < first.par
    assert improved.cards == first.cards == shuffle(1, 1)


def test_a_shuffle_too_hard_for_the_short_search_stays(folder):
    list(build(folder, [1], nodes=1))
    assert numbered_deal(1, 1, Storage(folder)).cards == shuffle(1, 1)


def test_a_shuffle_is_replaced_when_the_long_search_fails(folder, monkeypatch):
    def fail_on_first_shuffle(position, **options):
        if position == opening(shuffle(1, 7)):
            return Solution("unknown", (), 0)
        return solve(position, **options)

    monkeypatch.setattr(upkeep, "solve", fail_on_first_shuffle)
    list(build(folder, [7]))

    assert numbered_deal(1, 7, Storage(folder)).cards == shuffle(1, 7, attempt=1)
    assert upkeep.fault_in(Storage(folder), 1, 7) is None


@pytest.mark.parametrize(
    ("line", "fault"),
    [("", "no line"), ("D 1-1", "Move 2"), ("D", "ends before"), ("?", "not a move")],
)
def test_check_fails_on_a_line_that_does_not_win(folder, monkeypatch, capsys, line, fault):
    storage = Storage(folder)
    storage.record(1, 1, 0, line)
    monkeypatch.setattr(catalogue, "SHIPPED", storage)

    with pytest.raises(SystemExit, match="1"):
        call_command("catalogue", "check", "--suits=1", "--last=1")
    assert fault in capsys.readouterr().err
