import pytest

from game.engine.moves import UNDO
from game.engine.notation import parse_move
from game.hints import searching
from game.hints.models import Question
from game.hints.tasks import answer_question
from game.play.services import lifecycle
from game.review import services
from game.review.models import Review
from game.review.tasks import write_review
from game.solver import Solution
from tests.support.fatal_move import AT, FATAL, LINE, NUMBER, SUITS
from tests.support.games import play

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("undos", "at"), [(0, AT), (0, AT - 3), (4, AT), (4, AT - 2)])
def test_a_hint_after_trying_again_follows_the_reviews_win(api, player, monkeypatch, undos, at):
    asked = {"kind": "numbered", "suits": SUITS, "number": NUMBER}
    game = player.games.get(pk=api.post("/api/v1/games", asked, format="json").json()["id"])
    game = lifecycle.resign(player, play(game, [*LINE[:AT], FATAL, *[UNDO] * undos]).pk)
    services.ask_for_review(player, game.pk)
    write_review(str(game.pk))
    assert Review.objects.get().analysis["verdicts"][at] == "winnable"

    # With no par line and no search, only the review can know a way.
    monkeypatch.setattr(searching, "solve", lambda *_, **__: Solution("unknown", (), 0))
    monkeypatch.setattr("game.hints.waypoints.keep_par_line", lambda game: None)
    retry = services.practise(player, game.pk, at)
    url = f"/api/v1/games/{retry.pk}/hint"
    assert api.post(url).status_code == 202
    answer_question(Question.objects.get().pk)
    while retry.playing:
        retry = play(retry, [parse_move(api.post(url).json()["move"])])
    assert retry.status == "won"
