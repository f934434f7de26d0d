import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from rest_framework.test import APIClient

from accounts.models import Player
from accounts.services.merging import merge_guest
from accounts.social.services import friends, groups
from game.challenges import services
from game.challenges.export import export_challenges
from game.challenges.ghosts import without_pauses
from game.challenges.selectors import challenge_record, would_spoil
from game.challenges.serializers import AttemptSerializer, ChallengeSerializer
from game.play.models import Game
from game.play.services import lifecycle, retries
from leaderboards.services.rebuilding import set_struck
from spider_site.lib.refusals import Refusal
from tests.support.games import client_of, daily_game, fill_pool, play, random_game, win
from tests.support.races import people

pytestmark = pytest.mark.django_db


@pytest.fixture
def challenge(player):
    """A win in two moves over par."""
    return services.create(player, win(play(random_game(player, 1), ["D", "U"])).pk)[0]


def accept(receiver, challenge):
    services.accept(receiver, challenge)
    return challenge.attempts.get(player=receiver).game


def resign(game):
    return lifecycle.resign(game.player, game.pk)


def test_a_new_guest_accepts_by_link_and_both_see_the_outcome(api, player):
    sent = win(play(random_game(player, 1, relaxed=True), ["D", "U"]))
    made, again = (api.post(f"/api/v1/games/{sent.pk}/challenge") for _ in range(2))
    assert (made.status_code, again.status_code, again.json()) == (201, 200, made.json())
    url = f"/api/v1/challenges/{made.json()['id']}"

    guest = APIClient()
    guest.post("/api/v1/guests", {})
    accepted = guest.post(f"{url}/accept").json()
    assert guest.post(f"{url}/accept").json()["game"] == accepted["game"]
    game = Game.objects.get(pk=accepted["game"])
    assert (game.deal, game.relaxed, game.kind) == (sent.deal, True, "challenge")
    assert not win(game).ranked

    for client in (api, guest):
        seen = client.get(url).json()
        (attempt,) = seen["attempts"]
        assert attempt["outcome"] == "won"
        assert attempt["result"]["score"] == seen["ghost"][-1]["score"] + 2
        assert client.get("/api/v1/inbox").json()["results"] == [attempt]
    assert seen.keys() == ChallengeSerializer().fields.keys()
    assert attempt.keys() == AttemptSerializer().fields.keys()
    assert challenge_record(player, game.player) == (0, 1, 0)
    assert challenge_record(game.player, player) == (1, 0, 0)


def test_outcomes(challenge, player, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    challenge.timeline[-1] = [0, *challenge.timeline[-1][1:]]
    challenge.save()
    equal, slower, hinted, quitter = people(4)
    win(play(accept(equal, challenge), ["D", "U"]))
    game = play(accept(slower, challenge), ["D", "U"])
    time_machine.shift(5)
    win(game)
    game = accept(hinted, challenge)
    Game.objects.filter(pk=game.pk).update(hinted=True)
    win(game)
    resign(accept(quitter, challenge))
    records = [challenge_record(player, other) for other in (equal, slower, hinted, quitter)]
    assert records == [(0, 0, 1), (1, 0, 0), (1, 0, 0), (1, 0, 0)]


def test_giving_up_unplayed_does_not_beat_a_lost_game(player):
    challenge, _ = services.create(player, resign(play(random_game(player), ["D"])).pk)
    (receiver,) = people(1)
    resign(accept(receiver, challenge))
    assert challenge_record(receiver, player) == (0, 1, 0)


def test_one_deal_does_not_beat_a_game_that_turned_cards_and_both_see_the_record(api, player):
    game = random_game(player, 4)
    sent = resign(play(game, game.deal.par_line[:20]))
    challenge, _ = services.create(player, sent.pk)
    (stranger,) = people(1)
    assert resign(play(accept(stranger, challenge), ["D"])).score > sent.score
    url = challenge.get_absolute_url()
    assert "1 won, 0 lost, 0 drawn" in api.get(url).text
    assert "0 won, 1 lost, 0 drawn" in client_of(stranger).get(url).text


def test_only_the_first_attempt_counts(challenge, player):
    (receiver,) = people(1)
    second_try = retries.restart(receiver, play(accept(receiver, challenge), ["D"]).pk)
    assert not win(second_try).ranked
    assert challenge_record(receiver, player) == (0, 1, 0)


def test_a_struck_win_is_a_loss_on_either_side_until_it_is_restored(challenge, player):
    early, late, quick = people(3)
    resign(play(accept(early, challenge), ["D"]))
    set_struck(challenge.game, True, player)
    resign(play(accept(late, challenge), ["D"]))
    assert [challenge_record(one, player) for one in (early, late)] == [(1, 0, 0)] * 2
    set_struck(challenge.game, False, player)
    assert [challenge_record(one, player) for one in (early, late)] == [(0, 1, 0)] * 2

    won = win(accept(quick, challenge))
    assert challenge_record(quick, player) == (1, 0, 0)
    set_struck(won, True, player)
    assert challenge_record(quick, player) == (0, 1, 0)


def test_a_first_attempt_beats_a_better_score_at_a_second(player):
    second_try = retries.restart(player, play(random_game(player, 1), ["D"]).pk)
    challenge, _ = services.create(player, win(second_try).pk)
    (receiver,) = people(1)
    assert win(play(accept(receiver, challenge), ["D", "U"])).score < challenge.game.score
    assert challenge_record(receiver, player) == (1, 0, 0)


def test_it_is_played_on_the_senders_terms(player):
    fill_pool(1)
    sent = win(lifecycle.start_random(player, 1, False, undo=False))
    challenge, _ = services.create(player, sent.pk)
    (receiver,) = people(1)
    assert "No undo" in client_of(receiver).get(challenge.get_absolute_url()).text
    with pytest.raises(Refusal, match="no undo"):
        play(accept(receiver, challenge), ["D", "U"])


def test_what_cannot_be_passed_on(api, player, challenge):
    def code(game):
        return api.post(f"/api/v1/games/{game.pk}/challenge").json()["code"]

    assert code(resign(play(daily_game(player), ["D"]))) == "wrong_kind"
    untouched = random_game(player)
    assert code(untouched) == "not_finished"
    assert code(resign(untouched)) == "no_moves"
    struck = win(random_game(player))
    set_struck(struck, True, player)
    assert code(struck) == "struck"
    assert code(resign(play(random_game(people(1)[0]), ["D"]))) == "not_found"
    assert api.post(f"/api/v1/challenges/{challenge.pk}/accept").json()["code"] == "own_challenge"


def test_the_inbox_takes_challenges_from_no_stranger(api, player, challenge, settings):
    friend, stranger = people(2)
    friends.befriend(player, friend)
    url, inbox = f"/api/v1/challenges/{challenge.pk}", client_of(friend)
    assert api.post(f"{url}/invitations", {"friend": "player2"}).json()["code"] == "not_a_friend"
    assert inbox.post(f"{url}/invitations", {"friend": "ada"}).json()["code"] == "not_sender"
    for _ in range(2):
        api.post(f"{url}/invitations", {"friend": "PLAYER1"})
    (waiting,) = inbox.get("/api/v1/inbox").json()["results"]
    assert (waiting["sender"], waiting["game"]) == ("ada", None)
    assert client_of(stranger).get(url).json()["attempts"] == []

    inbox.post(f"{url}/decline")
    api.post(f"{url}/invitations", {"friend": "player1"})
    assert inbox.get("/api/v1/inbox").json()["results"] == []
    friends.block(player, stranger)
    assert client_of(stranger).post(f"{url}/accept").status_code == 404
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"challenges": "1/day"}
    sent = [api.post(f"{url}/invitations", {"friend": "player1"}) for _ in range(2)]
    assert sent[1].status_code == 429


def test_members_of_a_group_can_challenge_each_other(api, player, challenge):
    (mate,) = people(1)
    groups.join(mate, groups.create(player, "Family"))
    api.post(f"/api/v1/challenges/{challenge.pk}/invitations", {"friend": mate.username})
    assert [one["sender"] for one in client_of(mate).get("/api/v1/inbox").json()["results"]] == [
        "ada"
    ]


def test_replays_open_when_the_receivers_game_ends(player, challenge):
    receiver, stranger = people(2)
    game = accept(receiver, challenge)
    assert would_spoil(receiver, challenge.game) is would_spoil(player, game) is True
    resign(game)
    assert would_spoil(receiver, challenge.game) is would_spoil(player, game) is False
    assert would_spoil(stranger, challenge.game) is would_spoil(stranger, game) is False


def test_the_ghost_keeps_the_senders_clock_without_its_pauses(player, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    game = play(random_game(player), ["D"])
    time_machine.shift(3)
    play(game, ["U"])
    time_machine.shift(4)
    lifecycle.set_paused(player, game.pk, True)
    time_machine.shift(86_400)
    play(game, ["D"])
    challenge, _ = services.create(player, resign(game).pk)
    ghost = [(mark.seconds, mark.score, mark.deals_used) for mark in challenge.ghost]
    assert ghost == [(0, 500, 0), (0, 499, 1), (3, 498, 0), (7, 497, 1)]


@given(st.lists(st.floats(0, 1000), min_size=1), st.floats(0, 1))
def test_exactly_the_paused_time_is_taken_off(gaps, share):
    shortened = without_pauses(gaps, share * sum(gaps))
    assert sum(shortened) == pytest.approx((1 - share) * sum(gaps), abs=1e-6)
    assert all(0 <= short <= gap for short, gap in zip(shortened, gaps, strict=True))


def test_a_challenge_outlives_its_sender(player, challenge):
    (receiver,) = people(1)
    game = accept(receiver, challenge)
    player.delete()
    win(game)
    (attempt,) = export_challenges(receiver)["challenges_received"]
    assert (attempt["sender"], attempt["outcome"]) == ("A former player", "won")


def test_a_guests_result_follows_them_into_their_account(player, challenge):
    (account,) = people(1)
    friends.befriend(player, account)
    services.invite(player, challenge, account.username)
    guest = Player.objects.create_user("guest-1", is_guest=True)
    win(accept(guest, challenge))
    merge_guest(guest, account)
    assert challenge_record(account, player) == (1, 0, 0)
    assert len(next(export_challenges(player)["challenges_sent"])["attempts"]) == 1
