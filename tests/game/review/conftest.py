import pytest

from game.review import analysis


@pytest.fixture(autouse=True)
def brief_glances(monkeypatch):
    monkeypatch.setattr(analysis, "SURVEY_SECONDS", 0.5)
