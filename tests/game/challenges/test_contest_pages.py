import uuid

import pytest

from accounts.services.export import export
from accounts.services.leaving import delete_player, set_closed
from accounts.social.services import friends
from game.challenges import services
from game.play.services import lifecycle
from game.races.services import lobby
from leaderboards.models import Entry
from tests.support.games import client_of, play, random_game, win
from tests.support.races import people

pytestmark = pytest.mark.django_db


@pytest.fixture
def challenge(player):
    game = lifecycle.resign(player, play(random_game(player), ["D"]).pk)
    return services.create(player, game.pk)[0]


@pytest.mark.parametrize(
    "path", [f"/races/{uuid.UUID(int=1)}", f"/challenges/{uuid.UUID(int=1)}", "/together/ladder/3"]
)
def test_what_does_not_exist_is_not_found(client, path):
    assert client.get(path).status_code == 404


def test_today_counts_challenges_until_they_are_answered_or_blocked(player, challenge):
    decliner, blocker, blocked, slow = receivers = people(4)
    for each in receivers:
        friends.befriend(player, each)
        services.invite(player, challenge, each.username)
    services.decline(decliner, challenge)
    friends.block(blocker, player)
    friends.block(player, blocked)
    told = [each for each in receivers if "challenge waiting" in client_of(each).get("/daily").text]
    assert told == [slow]


@pytest.mark.parametrize("leave", [delete_player, lambda player: set_closed(player, True)])
def test_an_account_that_ends_is_named_no_more(client, player, challenge, leave):
    (other,) = people(1)
    race = lobby.create(other, 1)
    lobby.join(player, race.pk)
    pages = [race.get_absolute_url(), challenge.get_absolute_url()]
    assert all(">ada" in client.get(page).text for page in pages)
    leave(player)
    assert not any(">ada" in client.get(page).text for page in pages)


def test_only_its_player_is_offered_to_pass_a_reviewed_game_on(api, challenge):
    review, offer = f"/games/{challenge.game_id}/review", f"/games/{challenge.game_id}/challenge"
    assert offer in api.get(review).text
    assert offer not in client_of(people(1)[0]).get(review).text


def test_a_passed_on_deal_reaches_no_board(player):
    numbered = lifecycle.start_numbered(player, 1, 1, False)[0]
    (receiver,) = people(1)
    for game in (numbered, random_game(player, 1)):
        challenge, _ = services.create(player, win(game).pk)
        services.accept(receiver, challenge)
        win(challenge.attempts.get().game)
    assert set(Entry.objects.values_list("player", flat=True)) == {player.pk}


def test_the_export_holds_races_and_challenges(player, challenge):
    race = lobby.create(player, 1)
    exported = export(player)
    assert [each["id"] for each in exported["races"]] == [race.pk]
    assert [each["id"] for each in exported["challenges_sent"]] == [challenge.pk]
