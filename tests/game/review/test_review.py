import datetime
import json
import re

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from game.deals.models import closing_time
from game.engine.moves import DEAL, UNDO
from game.engine.notation import format_game_line, parse_game_line
from game.numbered import numbered_deal
from game.play.models import Game
from game.play.services import lifecycle, retries
from game.review import services
from game.review.tasks import write_review
from tests.support.games import client_of, daily_game, play, random_game, win


@pytest.fixture
def other(db, django_user_model):
    return django_user_model.objects.create_user("bo")


def given_up(game, moves=(DEAL,)):
    return lifecycle.resign(game.player, play(game, moves).pk)


def cards_shown(client, game):
    """How many of the deal's cards the review page holds, or None if there is no such page."""
    page = client.get(f"/games/{game.pk}/review")
    if page.status_code == 404:
        return None
    recording = json.loads(re.search(r'id="recording"[^>]*>(.*?)</script>', page.text)[1])
    return sum(card is not None for card in recording["cards"])


def further_statuses(api, game):
    return {
        api.post(f"/api/v1/games/{game.pk}/review").status_code,
        api.post(f"/api/v1/games/{game.pk}/practice", {"at": 0}).status_code,
        api.get(f"/games/{game.pk}/download").status_code,
    }


def test_a_worker_makes_the_review_while_the_page_asks(api, player):
    game = given_up(random_game(player, 1), [DEAL, UNDO])
    url = f"/api/v1/games/{game.pk}/review"
    assert (api.post(url).status_code, api.post(url).json()) == (202, {"progress": 0})
    write_review(str(game.pk))
    assert api.post(url).json()["verdicts"][::2] == ["winnable", "winnable"]


def test_a_lost_review_is_sent_again(player, monkeypatch):
    game, sent = given_up(random_game(player)), []
    monkeypatch.setattr(services, "send_after_commit", lambda *task: sent.append(task))
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for seconds, tasks in [(0, 1), (5, 1), (10, 2), (-3600, 3)]:  # the clock is set back
            clock.shift(seconds)
            services.ask_for_review(player, game.pk)
            assert len(sent) == tasks


def test_a_player_s_second_review_waits_for_their_first(player, other, monkeypatch):
    first, second, theirs = (given_up(random_game(who, 1)) for who in (player, player, other))
    sent = []
    monkeypatch.setattr(services, "send_after_commit", lambda task, game: sent.append(game))
    for game in (first, second, theirs):
        services.ask_for_review(game.player, game.pk)
    assert sent == [str(first.pk), str(theirs.pk)]
    write_review(str(first.pk))
    services.ask_for_review(player, second.pk)
    assert sent[2:] == [str(second.pk)]


def test_an_open_game_has_no_review(api, player):
    game = play(random_game(player), [DEAL])
    assert (cards_shown(api, game), further_statuses(api, game)) == (None, {404})


def test_a_game_restarted_before_its_first_move_gives_nothing_away(api, player):
    game = random_game(player)
    assert retries.restart(player, game.pk).ranked
    assert [cards_shown(client, game) for client in (api, Client())] == [None, None]


def test_a_daily_s_hidden_cards_wait_for_a_win_or_for_its_date_to_close(api, player, other):
    game, stranger = given_up(daily_game(player)), client_of(other)
    assert (cards_shown(api, game), further_statuses(api, game)) == (20, {409})
    assert (cards_shown(stranger, game), further_statuses(stranger, game)) == (None, {404})
    win(daily_game(other))
    assert [cards_shown(client, game) for client in (api, stranger, Client())] == [20, 104, None]
    with time_machine.travel(closing_time(game.date) - datetime.timedelta(seconds=5)) as clock:
        assert cards_shown(api, game) == 20
        clock.shift(5)
        assert [cards_shown(client, game) for client in (api, Client())] == [104, 104]


def test_a_deal_that_a_player_has_reviewed_never_ranks_for_them(player, other):
    game = given_up(random_game(player))
    assert cards_shown(client_of(other), game) == 104
    assert not lifecycle.open_game(other, "random", game.deal, False).ranked


def test_nobody_watches_a_deal_in_the_middle_of_their_first_attempt_at_it(player, other):
    game = given_up(random_game(player))
    lifecycle.open_game(other, "challenge", game.deal, False)
    assert cards_shown(client_of(other), game) is None


def test_a_private_player_s_replay_does_not_name_them(player):
    player.private = True
    player.save()
    page = Client().get(f"/games/{given_up(random_game(player)).pk}/review")
    assert (page.status_code, re.search(r"\bada\b", page.text)) == (200, None)


def test_practice_starts_from_the_chosen_position_and_can_be_undone(api, player):
    game = given_up(random_game(player), [DEAL, UNDO, DEAL, DEAL])
    url = f"/api/v1/games/{game.pk}/practice"
    practice = api.post(url, {"at": 3}).json()
    assert (practice["kind"], practice["deals_left"], practice["ranked"]) == ("practice", 4, False)
    assert play(Game.objects.get(pk=practice["id"]), [UNDO]).position.deals_left == 5
    assert api.post(url, {"at": 5}).json()["detail"] == "That game has only 4 moves."


def test_a_downloaded_game_can_be_brought_back(api, player):
    game = win(random_game(player))
    text = api.get(f"/games/{game.pk}/download").text
    assert parse_game_line(text) == (game.deal.order, game.deal.par_line)

    wrapped = "# from a mail\r\n" + re.sub(r"((?:\S+ ){20})", "\\1\r\n", text)
    page = Client().post("/bring", {"line": wrapped}, follow=True)
    brought = Game.objects.get(kind="practice")
    assert page.redirect_chain == [(f"/games/{brought.pk}/review", 302)]
    assert (brought.status, brought.score, brought.deal.par) == ("won", game.score, game.deal.par)


def test_a_deal_brought_alone_can_be_practised_with_hints(api, player):
    api.post("/bring", {"line": format_game_line(numbered_deal(1, 2).cards)}, format="multipart")
    practice = services.practise(player, Game.objects.get().pk, 0)
    assert api.post(f"/api/v1/games/{practice.pk}/hint").status_code == 202


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("AS <b>", "&#x27;&lt;b&gt;&#x27; is not a card"),
        (format_game_line(numbered_deal(1, 2).cards) + "|D U U", "Move 3: There is no move to"),
    ],
    ids=["card", "move"],
)
def test_a_bad_line_comes_back_with_its_cause(db, client, line, cause):
    page = client.post("/bring", {"line": line})
    assert cause in page.text
    assert page.context["form"]["line"].value() == line
    assert not Game.objects.exists()
