"""The whole suite sets itself up. No package is really installed here."""

import pytest

from tests.support import programs


@pytest.fixture
def commands(monkeypatch):
    """Those that are run on a machine that lacks only PostgreSQL."""
    ran = []
    monkeypatch.setattr(programs, "find", lambda program: program != "initdb")
    monkeypatch.setattr(programs.subprocess, "run", lambda command, **_: ran.append(command))
    return ran


def test_debian_is_given_what_it_lacks(commands, monkeypatch):
    monkeypatch.setattr(programs, "_is_debian", lambda: True)
    assert programs.install_missing() is None
    assert commands[-1][-3:] == ["install", "-y", "postgresql"]


def test_any_other_system_is_told_what_it_lacks(commands, monkeypatch):
    monkeypatch.setattr(programs, "_is_debian", lambda: False)
    assert programs.install_missing().startswith("Install initdb, or run `pytest --quick`")
    assert commands == []
