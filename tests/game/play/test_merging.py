import pytest

from accounts.models import Player
from accounts.services.merging import merge_guest
from game.play.models import Game, KnownDeal
from game.play.services import lifecycle
from tests.support.games import daily_game, play, random_game, win
from tests.support.records import complete


@pytest.fixture
def guest(db):
    return Player.objects.create_user("guest-1", is_guest=True)


def begin(game):
    return play(game, game.deal.par_line[:1])


def ranked(player):
    return {game for game in player.games.all() if game.ranked}


def test_a_guests_daily_keeps_its_rank_if_the_account_only_looked(guest, player):
    looked_at, won = daily_game(player), win(daily_game(guest))
    merge_guest(guest, player)
    assert set(player.games.all()) == {looked_at, won}
    assert ranked(player) == {won}


def test_a_guests_win_of_a_daily_that_the_account_had_won_does_not_rank(guest, player):
    earlier, _ = (win(daily_game(each)) for each in (player, guest))
    merge_guest(guest, player)
    assert (player.games.count(), ranked(player)) == (2, {earlier})


def test_the_accounts_win_keeps_its_rank_whatever_a_guest_did_before(guest, player):
    wins = {win(daily_game(each)) for each in (guest, player)}
    merge_guest(guest, player)
    assert ranked(player) == wins


def test_a_guest_cannot_retry_a_daily_that_the_account_resigned(guest, player):
    resigned = lifecycle.resign(player, begin(daily_game(player)).pk)
    win(daily_game(guest))
    merge_guest(guest, player)
    assert ranked(player) == {resigned}


@pytest.mark.parametrize("finished", [False, True])
def test_scouting_as_a_guest_unranks_a_game_that_is_still_open(guest, player, finished):
    game = begin(daily_game(player))
    win(daily_game(guest))
    if finished:
        complete(game)
    merge_guest(guest, player)
    assert ranked(player) == ({game} if finished else set())


def test_a_deal_shown_to_either_is_known_to_both(guest, player):
    won, under_way = win(random_game(player, suits=1)), begin(daily_game(player))
    brought = begin(random_game(guest))
    for knower, game in [(guest, won), (guest, under_way), (player, brought), (player, won)]:
        KnownDeal.objects.create(player=knower, deal=game.deal)
    merge_guest(guest, player)
    assert (ranked(player), player.known_deals.count()) == ({won}, 3)


@pytest.mark.parametrize("start", [random_game, daily_game])
@pytest.mark.parametrize("account_began", [False, True])
@pytest.mark.parametrize("guest_began", [False, True])
def test_of_two_that_clash_each_with_a_move_stays(guest, player, start, account_began, guest_began):
    accounts = begin(start(player)) if account_began else start(player)
    guests = begin(start(guest)) if guest_began else start(guest)
    merge_guest(guest, player)
    kept = {guests} if guest_began else set()
    kept |= {accounts} if account_began or not guest_began else set()
    assert set(player.games.all()) == set(player.games.filter(status="playing")) == kept


def test_merging_twice_or_after_a_sign_up_does_nothing(guest, player):
    game = begin(random_game(guest))
    Player.objects.filter(pk=guest.pk).update(is_guest=False)
    merge_guest(guest, player)
    assert Game.objects.get().player == guest
    Player.objects.filter(pk=guest.pk).update(is_guest=True)
    merge_guest(guest, player)
    merge_guest(guest, player)
    assert player.games.get() == game
