"""No answer, page or error holds a card that the player has not seen."""

import re

from game.deals.models import Deal
from game.engine.notation import format_cards
from game.play.selectors import games_of
from tests.support.games import client_of, random_game
from tests.support.tables import deal_with

# The opening's front cards and the first stock row: the same in both deals below.
FACE_UP = "9S 8H 4D KC 2S 2H JD 6C QS AH 3S 3H 7D 7C 5S 5H TD TC AS KH"
SHOWN = dict(enumerate(FACE_UP.split(), 44))
VARIES = re.compile(
    r'[0-9a-f-]{36}|"seconds": ?[\d.]+|csrfmiddlewaretoken" value="\w+"|\d{4}-\d\d-\d\dT[\d:.]+'
)


def transcript(player, seed):
    """Everything that the site says during a short game on a deal whose hidden cards vary."""
    cards = format_cards(deal_with(4, SHOWN, seed))
    Deal.objects.create(suits=4, cards=cards, solution="D", par=1, in_pool=True)
    api = client_of(player)
    answers = [api.post("/api/v1/games", {"kind": "random", "suits": 4})]
    url = f"/api/v1/games/{answers[0].json()['id']}"
    batches = [(0, ["1-2"]), (0, ["6-5", "1-2"]), (0, ["D", "1-2"]), (0, ["D"]), (0, ["U"])]
    batches += [(1, ["1-2x3"]), (1, ["U"]), (9, ["D"])]
    for after, moves in batches:
        answers.append(api.post(f"{url}/moves?seen=true", {"after": after, "moves": moves}))
    answers += [api.get(url), api.get(f"{url}/history"), api.get("/api/v1/games?status=playing")]
    answers += [api.get(url.removeprefix("/api/v1")), api.get("/")]
    answers += [api.post(f"{url}/{action}") for action in ("pause", "resume", "resign")]
    return [(answer.status_code, VARIES.sub("", answer.text)) for answer in answers]


def test_deals_that_differ_only_in_hidden_cards_get_the_same_answers(player):
    first = transcript(player, 1)
    assert {status for status, _ in first} == {200, 201, 409, 422}
    assert first == transcript(player, 2)


def test_the_history_remembers_cards_that_were_seen_and_undone(api, player):
    game = random_game(player)
    for after, move in enumerate("DU"):
        api.post(f"/api/v1/games/{game.pk}/moves", {"after": after, "moves": [move]})
    history = api.get(f"/api/v1/games/{game.pk}/history").json()
    assert history["moves"] == ["D", "U"]
    assert history["seen"] == [None] * 44 + game.deal.cards.split()[44:64] + [None] * 40


def test_someone_else_s_game_is_not_there(player, django_user_model):
    url = f"/api/v1/games/{random_game(player).pk}"
    stranger = client_of(django_user_model.objects.create_user("bo"))
    answers = [stranger.get(url), stranger.get(f"{url}/history")]
    for action in ("moves", "hint", "resign", "restart", "pause", "resume"):
        answers.append(stranger.post(f"{url}/{action}", {"after": 0, "moves": ["D"]}))
    assert {(answer.status_code, answer.json()["code"]) for answer in answers} == {
        (404, "not_found")
    }
    assert games_of(player).get().playing
