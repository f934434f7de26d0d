from accounts.services.leaving import delete_player
from game.challenges import services as challenges
from game.deals.models import Deal
from game.deals.tasks import delete_unused
from game.play.services import lifecycle
from tests.support import events, races
from tests.support.games import client_of, daily_game, fill_pool, random_game, win
from tests.support.people import member


def test_a_deleted_players_deals_go_unless_someone_else_needs_them(player):
    bea = member("bea")
    races.counting_down([player, bea])
    events.make(client_of(bea), count=1)
    challenges.create(player, win(random_game(player, suits=1)).pk)
    daily_game(player)
    lifecycle.start_numbered(player, 2, 1, False)
    random_game(bea)
    own = random_game(player).deal
    fill_pool()
    others = set(Deal.objects.exclude(pk=own.pk))
    delete_player(player)
    delete_unused()
    assert set(Deal.objects.all()) == others
