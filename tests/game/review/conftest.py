import pytest

from game.review import analysis


@pytest.fixture(autouse=True)
def brief_glances(monkeypatch, node_budgets):
    monkeypatch.setattr(analysis, "SURVEY_SECONDS", 0.5)
