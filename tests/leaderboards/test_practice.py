import json
import re

from accounts.services.merging import merge_guest
from game.engine.moves import DEAL
from game.engine.notation import format_cards
from game.play.kinds import Kind
from game.play.models import Game, KnownDeal
from game.play.services import lifecycle, retries
from game.review.idle import judgement_of
from game.review.summaries import keep_summary
from leaderboards.practice import services
from tests.support.blunder import CARDS, game_with_a_blunder
from tests.support.games import client_of, daily_game, play, random_game, secret_deal
from tests.support.records import new_player, record

NEXT = "/records/practice/next"


def judge(game, *costs, answer="1-2"):
    """Gives the game a mistake of each cost, at its moves 0, 1 and so on."""
    decisions = [
        {"at": at, "cost": cost, "verdict": "mistake", "better": answer}
        for at, cost in enumerate(costs)
    ]
    keep_summary(game.pk, {"accuracy": 70, "decisions": decisions})
    return game


def queue(player):
    """Each mistake that Skip leads to, as its game's id and its move."""
    api, found = client_of(player), []
    while "mistakes" in (url := api.get(NEXT, {"after": found[-1] if found else ""}).url):
        found.append(":".join(url.split("/")[-2:]))
    return found


def attempt(player, game, solved, at=0):
    path = f"/api/v1/games/{game.pk}/mistakes/{at}"
    return client_of(player).post(path, {"solved": solved}, format="json").status_code


def got_away(player):
    deals = client_of(player).get("/records/practice").context["lost_deals"]
    return [(deal.result.game_id, deal.open_game) for deal in deals]


def test_a_real_blunder_is_set_on_the_reviews_screen_for_its_player_alone(api, player):
    at, moves = game_with_a_blunder()
    deal = secret_deal()
    deal.cards = format_cards(CARDS)
    deal.save()
    game = play(lifecycle.open_game(player, Kind.RANDOM, deal, False), moves)
    keep_summary(game.pk, judgement_of(lifecycle.resign(player, game.pk)))
    assert "Dealing too soon" in api.get("/records").text
    assert not KnownDeal.objects.exists()

    url = api.get(NEXT).url
    queued = json.loads(re.search(r'id="queued"[^>]*>(.*?)<', api.get(url).text)[1])
    assert (queued["at"], queued["played"], "view" in queued) == (at, "D", False)
    stranger = new_player("bea")
    assert client_of(stranger).get(url).url == "/records/practice"
    assert attempt(stranger, game, True, at) == 404


def test_the_queue_holds_the_costliest_with_short_answers_across_games(clock, player, monkeypatch):
    monkeypatch.setattr(services, "MOST_WAITING", 3)
    one = judge(clock.lose(random_game(player)), 0.3, 0.1)
    judge(clock.lose(random_game(player)), 0.9, answer="1-2 " * 93)
    other = judge(clock.lose(random_game(player, suits=4)), 0.2, 0.15)
    assert queue(player) == [f"{one.pk}:0", f"{other.pk}:0", f"{other.pk}:1"]


def test_a_missed_mistake_comes_back_until_it_is_solved_twice(clock, player):
    game = judge(clock.lose(random_game(player)), 0.3, 0.1)
    assert attempt(player, game, True, at=1) == 204
    for solved, days in ((False, 1), (True, 7), (False, 1), (True, 7)):
        # Only the first answer counts.
        assert (attempt(player, game, solved), attempt(player, game, not solved)) == (204, 204)
        clock.wait(days=days - 0.5)
        assert queue(player) == []
        clock.wait(days=0.5)
        assert queue(player) == [f"{game.pk}:0"]
    attempt(player, game, True)
    judge(game, 0.3, 0.1)  # as opening its review does
    clock.wait(days=30)
    assert queue(player) == []


def test_a_daily_that_is_still_secret_is_in_neither_queue(clock, player):
    game = judge(clock.lose(daily_game(player)), 0.3)
    assert (queue(player), got_away(player)) == ([], [])
    page = client_of(player).get(f"/records/practice/mistakes/{game.pk}/0")
    assert (page.status_code, "recording" in page.text) == (409, False)
    clock.wait(days=2)
    assert (queue(player), got_away(player)) == ([f"{game.pk}:0"], [(game.pk, None)])


def test_a_deal_that_got_away_is_listed_once_until_it_is_won(clock, player):
    first = clock.lose(random_game(player))
    again = retries.restart(player, first.pk)
    closer = lifecycle.resign(player, play(again, again.deal.par_line[:30]).pk)
    other = lifecycle.resign(player, play(random_game(player), [DEAL]).pk)
    assert got_away(player) == [(closer.pk, None), (other.pk, None)]

    opened = client_of(player).post(f"/api/v1/games/{closer.pk}/practice", {"at": 0}, format="json")
    practice = Game.objects.get(pk=opened.json()["id"])
    assert got_away(player)[0] == (closer.pk, practice.pk)
    clock.win(practice)
    assert (got_away(player), record(player)["played"]) == ([(other.pk, None)], 3)


def test_a_guests_mistakes_follow_them_and_are_exported(clock, player):
    guest = new_player("guest-1", is_guest=True)
    game = judge(clock.lose(random_game(guest)), 0.3)
    merge_guest(guest, player)
    assert queue(player) == [f"{game.pk}:0"]
    export = client_of(player).get("/api/v1/me/export").json()
    assert export["reviews"] == [{"game": str(game.pk), "accuracy": 70, "costs": {}}]
    assert [(row["game"], row["cost"]) for row in export["mistakes"]] == [(str(game.pk), 0.3)]


def test_a_mistake_from_a_clock_that_was_ahead_does_not_wait_a_month(clock, player):
    clock.wait(days=30)
    game = judge(clock.lose(random_game(player)), 0.3)
    clock.wait(days=-30)
    assert queue(player) == [f"{game.pk}:0"]
    attempt(player, game, solved=False)
    assert queue(player) == []
