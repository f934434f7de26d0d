import pytest

from accounts.services import leaving, players
from tests.support.games import random_game
from tests.support.people import program_of


@pytest.fixture
def game(player):
    return random_game(player)


def deal(client, game, after):
    return client.post(f"/api/v1/games/{game.pk}/moves?seen=true", {"after": after, "moves": ["D"]})


def test_a_session_or_token_that_has_ended_moves_nothing(api, player, game):
    assert deal(api, game, 0).status_code == 200
    players.sign_out_everywhere(player)
    assert deal(api, game, 1).status_code == 401
    program = program_of(player)
    assert deal(program, game, 1).status_code == 200
    leaving.set_closed(player, True)
    assert (deal(program, game, 2).status_code, game.moves.count()) == (401, 2)


def test_a_wrong_token_is_refused_even_beside_a_good_session(api, game):
    api.credentials(HTTP_AUTHORIZATION="Bearer guess")
    assert (deal(api, game, 0).status_code, game.moves.count()) == (401, 0)
