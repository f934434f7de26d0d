import os

import psutil
import pytest
from django.utils import timezone

from game.deals import pars
from game.deals.models import Deal
from game.deals.services import numbered_deal
from game.engine.history import positions_along, replay
from game.engine.moves import DEAL
from game.engine.notation import format_moves
from game.engine.position import opening
from game.hints import searching
from game.play.models import Game
from game.play.services import lifecycle
from game.review import analysis
from game.review.models import Review
from game.review.tasks import improve_par, write_review
from game.solver import solve
from tests.support.games import make_daily, play, random_game, secret_deal

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("idle_machine")]


@pytest.fixture(autouse=True)
def brief_searches(monkeypatch, node_budgets):
    monkeypatch.setattr(pars, "IDLE_SEARCH_NODES", 30_000)
    monkeypatch.setattr(analysis, "SURVEY_SECONDS", 0.2)


def with_long_par(deal):
    """The first win that the solver finds is far from the shortest."""
    line = solve(opening(deal.order), nodes=10**6).moves
    Deal.objects.filter(pk=deal.pk).update(solution=format_moves(line), par=len(line))
    return Deal.objects.get(pk=deal.pk)


def moves_saved(before):
    after = Deal.objects.get(pk=before.pk)
    assert after.par == len(after.par_line)
    assert replay(after.order, after.par_line).position.won
    return before.par - after.par


def test_a_review_lowers_par_to_the_shortest_win_that_it_shows(player):
    game = play(random_game(player, 1), [DEAL])
    lifecycle.resign(player, game.pk)
    deal = with_long_par(game.deal)
    Review.objects.create(game=game, asked_by=player, sent_at=timezone.now())
    write_review(str(game.pk))
    assert moves_saved(deal) == deal.par - Review.objects.get().analysis["needed"][0] > 0


def test_a_hint_that_finishes_a_short_game_lowers_par(player):
    game = random_game(player, 1)
    play(game, game.deal.par_line[:-3])
    deal = with_long_par(game.deal)
    searching.search(Game.objects.get(pk=game.pk), lambda: True)
    assert moves_saved(deal) > 0


def test_only_a_shorter_win_under_the_standard_rule_becomes_par():
    start, short = opening(secret_deal(1).order), secret_deal(1).par_line
    deal = with_long_par(secret_deal(1))
    # The moves up to the first empty column, a deal on it, and a win from there.
    positions = positions_along(start, deal.par_line)
    gap = next(at for at, each in enumerate(positions) if not all(up for _, up in each.columns))
    dealt = positions_along(positions[gap], [DEAL], relaxed=True)[-1]
    ending = solve(dealt, relaxed=True, nodes=30_000, shorten=True).moves
    relaxed = (*deal.par_line[:gap], DEAL, *ending)
    assert replay(deal.order, relaxed, relaxed=True).position.won
    assert len(relaxed) < deal.par
    for line in ((), short[:-1], relaxed):
        pars.lower_par(deal, line)
        assert moves_saved(deal) == 0
    pars.lower_par(deal, short)
    assert moves_saved(deal) == deal.par - len(short)


def test_an_idle_worker_searches_each_shared_deal_once(monkeypatch):
    daily, numbered, private = (
        with_long_par(deal)
        for deal in (make_daily(timezone.now().date()).deal, numbered_deal(1, 2), secret_deal(1))
    )
    improve_par()
    assert [moves_saved(deal) > 0 for deal in (daily, numbered)] == [True, False]
    improve_par()
    assert moves_saved(numbered) > 0
    monkeypatch.setattr(pars, "solve", lambda *_, **__: pytest.fail("Nothing was left to search."))
    improve_par()
    assert moves_saved(private) == 0


def test_a_waiting_review_goes_first(player):
    deal = with_long_par(numbered_deal(1, 2))
    Review.objects.create(game=random_game(player), asked_by=player, sent_at=timezone.now())
    improve_par()
    assert moves_saved(deal) == 0


def test_no_par_is_searched_for_while_the_machine_is_busy(monkeypatch):
    deal = with_long_par(numbered_deal(1, 2))
    monkeypatch.setattr(psutil, "getloadavg", lambda: (os.cpu_count(), 0, 0))
    improve_par()
    assert moves_saved(deal) == 0
