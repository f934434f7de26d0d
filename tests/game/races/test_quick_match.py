import pytest

from accounts.models import Player
from accounts.social.services import friends
from game.races.models import Race, Rating
from game.races.services.running import current_race
from leaderboards.services.rebuilding import set_struck
from tests.support.games import client_of, fill_pool, play, win
from tests.support.races import games_in, people, places, running


@pytest.fixture(autouse=True)
def pool(clock):
    fill_pool(1, 2)


def seek(player, suits=1):
    return client_of(player).post("/api/v1/quick-match", {"suits": suits}).json()


def rate(player, mu=25, points=1000):
    Rating.objects.create(player=player, suits=1, mu=mu, sigma=3, points=points, played=9)


def first_wins_match(clock, first, second):
    seek(first)
    race = Race.objects.get(pk=seek(second)["race"])
    clock.shift(5)
    win(games_in(race)[0])
    return current_race(race.pk)


def test_two_seekers_of_one_suit_count_meet():
    first, other_suits, second = people(3)
    assert seek(first) == seek(other_suits, 2) == {"race": None, "offer_computer": False}
    race = seek(second)["race"]
    assert race == seek(first)["race"] == seek(second)["race"]
    assert current_race(race).stage == "countdown"
    assert client_of(first).delete("/api/v1/quick-match").json()["race"] == race


def test_the_nearest_rating_is_chosen_and_the_net_widens(clock):
    weak, strong, stronger, middling = people(4)
    for player, mu in [(weak, 10), (strong, 38), (stronger, 40), (middling, 22)]:
        rate(player, mu)
    assert [seek(player)["race"] for player in (weak, middling, strong)] == [None] * 3
    assert current_race(seek(stronger)["race"]).seat_of(strong.pk)
    clock.shift(4)
    assert current_race(seek(weak)["race"]).seat_of(middling.pk)


def test_the_computer_is_offered_when_nobody_comes(clock, player):
    seek(player)
    clock.shift(6)
    assert seek(player) == {"race": None, "offer_computer": True}


def test_those_who_left_went_silent_or_are_blocked_are_not_paired(clock):
    silent, left, blocked, player = people(4)
    seek(silent)
    clock.shift(9)
    assert seek(left)["race"] is None
    client_of(left).delete("/api/v1/quick-match")
    friends.block(player, blocked)
    assert seek(blocked)["race"] is seek(player)["race"] is None


def test_a_match_between_accounts_is_rated_once(clock, api):
    winner, loser = people(2)
    race = first_wins_match(clock, winner, loser)
    current_race(race.pk)
    gain, loss = (seat.rating_change for seat in race.taken_seats)
    assert gain > 0 > loss
    assert api.get("/api/v1/ladder/1").json()["results"] == [
        {"rank": 1, "player": "player1", "points": 1000 + gain, "played": 1, "won": 1},
        {"rank": 2, "player": "player2", "points": 1000 + loss, "played": 1, "won": 0},
    ]
    assert api.get("/api/v1/ladder/2").json() == {"results": [], "me": None}
    assert seek(winner)["race"] is None


@pytest.mark.parametrize(("told", "winners"), [(True, ["player2"]), (False, [])])
def test_sitting_still_loses_and_is_rated_only_if_the_match_was_seen(clock, told, winners):
    idle, trier = people(2)
    seek(idle)
    race = Race.objects.get(pk=seek(trier)["race"])
    if told:
        seek(idle)
    clock.shift(5)
    play(games_in(race)[1], ["D"])
    clock.shift(600)
    assert (race.rated, places(race)) == (True, [2, 1])
    assert [rating.player.username for rating in Rating.objects.filter(won=1)] == winners
    assert Rating.objects.count() == 2 * told


def test_guests_and_lobbies_are_unrated(clock):
    first, second = people(2)
    guest = Player.objects.create_user("guest-1", is_guest=True)
    assert first_wins_match(clock, first, guest).finished_at
    race = running(clock, [first, second])
    win(games_in(race)[0])
    assert current_race(race.pk).finished_at
    assert not Rating.objects.exists()


def test_a_private_player_sees_their_rank_and_others_do_not():
    best, hidden, tied, also_tied = people(4)
    for player, points in [(best, 1300), (hidden, 1200), (tied, 1100), (also_tied, 1100)]:
        rate(player, points=points)
    Player.objects.filter(pk=hidden.pk).update(private=True)
    ladder = client_of(hidden).get("/api/v1/ladder/1").json()
    assert [(row["rank"], row["player"]) for row in ladder["results"]] == [
        (1, "player1"),
        (2, "player3"),
        (2, "player4"),
    ]
    assert ladder["me"]["rank"] == 2
    page = client_of(hidden).get("/together/ladder/1")
    assert [(rank, rating.points) for rank, rating in page.context["rungs"]] == [
        (1, 1300),
        (2, 1200),
        (3, 1100),
        (3, 1100),
    ]


def test_a_ladders_links_keep_its_suit_count(api):
    rate(*people(1))
    assert 'href="/together?suits=1"' in api.get("/together/ladder/1").text
    hub = api.get("/together?suits=1").text
    assert 'href="/together/ladder/1"' in hub
    assert 'name="suits" value="1" checked' in hub


@pytest.mark.parametrize("rated_by_an_earlier_release", [False, True])
def test_a_struck_win_loses_the_match_until_it_is_restored(clock, api, rated_by_an_earlier_release):
    cheat, honest = people(2)
    race = first_wins_match(clock, cheat, honest)
    if rated_by_an_earlier_release:
        race.seats.update(rating_before=None)

    def outcome():
        ratings = Rating.objects.order_by("player")
        changes = [seat.rating_change for seat in current_race(race.pk).taken_seats]
        assert [1000 + change for change in changes] == [one.points for one in ratings]
        return places(race), [one.won for one in ratings], changes

    before = _, _, (gain, loss) = outcome()
    set_struck(games_in(race)[0], True, honest)
    margin = 10 if rated_by_an_earlier_release else 0
    assert outcome() == ([2, 1], [0, 1], pytest.approx([loss, gain], abs=margin))
    assert "Struck" in api.get(race.get_absolute_url()).text
    set_struck(games_in(race)[0], False, honest)
    assert outcome() == before


def test_the_hub_links_only_to_a_ladder_with_somebody_on_it(api):
    assert "/ladder/" not in api.get("/together").text
    rate(*people(1))
    assert "/together/ladder/1" in api.get("/together").text
