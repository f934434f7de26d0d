import datetime

import pytest

from accounts.services.merging import merge_guest
from accounts.social.services import friends, groups
from game.play.services import lifecycle
from leaderboards.models import LeagueChange
from tests.support.games import client_of, daily_game
from tests.support.people import browser_of
from tests.support.records import begin, hint, new_player


@pytest.fixture
def group(clock, player):
    return groups.create(player, "Family")


def joining(group, name, **fields):
    member = new_player(name, **fields)
    groups.join(member, group)
    return member


def home(viewer, group, **query):
    return client_of(viewer).get(group.get_absolute_url(), query)


def points(viewer, group, **query):
    rows = home(viewer, group, **query).context["league"].rows
    return {row.name: row.entry.score for row in rows}


def test_playing_earns_one_point_a_day_however_it_ends(clock, player, group):
    bea, cy, di = (joining(group, name) for name in ("bea", "cy", "di"))
    clock.win_daily(player)
    clock.lose(daily_game(player, suits=1))
    clock.win(hint(daily_game(bea)))
    abandoned = begin(daily_game(cy, suits=4))
    expected = {"ada": 10, "bea": 1, "cy": 1}
    assert points(player, group) == expected
    assert [member.name for member in home(player, group).context["absent"]] == ["di"]

    clock.wait(days=5)
    lifecycle.resign(cy, abandoned.pk)
    clock.win(lifecycle.start_daily(di, False, abandoned.date)[0])
    assert points(player, group) == expected


def test_months_before_the_upgrade_keep_their_tables_and_champions(clock, player, group):
    LeagueChange.objects.create(month=datetime.date(2026, 7, 1))
    bea, cy = joining(group, "bea"), joining(group, "cy")
    for day in ("06-30", "07-01"):
        clock.set(f"2026-{day} 12:00")
        clock.win_daily(player, wasted=1)
        clock.win_daily(bea, relaxed=True)
        clock.lose(daily_game(cy))
    assert points(player, group, date="2026-06-30") == {"ada": 10}
    assert points(player, group) == {"bea": 10, "ada": 7, "cy": 1}
    assert home(player, group).context["champions"] == []

    clock.set("2026-07-02 12:00")
    clock.win_daily(newcomer := new_player("di"))
    clock.set("2026-08-02 00:00")
    groups.join(newcomer, group)
    champions = home(player, group).context["champions"]
    assert [(month.month, row.name) for month, (row,) in champions] == [(7, "bea"), (6, "ada")]


def test_the_organiser_picks_the_suit_count_from_this_month_on(clock, player, group):
    bea = joining(group, "bea")
    for day in ("06-10", "07-10"):
        clock.set(f"2026-{day} 12:00")
        clock.win_daily(player)
        clock.win_daily(bea, suits=1)

    def choose(who, suits):
        choice = {"action": "league", "suits": suits}
        return browser_of(who).post(group.get_absolute_url(), choice).status_code

    assert (choose(bea, 1), choose(player, 3), choose(player, 1)) == (403, 422, 302)
    assert points(player, group) == {"bea": 10, "ada": 1}
    assert points(player, group, date="2026-06-10") == {"ada": 10, "bea": 1}


def test_a_member_has_one_reaction_to_each_result(clock, player, group):
    guest = joining(group, "guest-1", is_guest=True, display_name="<i>Jo</i>")
    clock.lose(daily_game(player))

    def react(emoji, to="ada", who=guest):
        body = {"date": "2026-06-10", "player": to, "emoji": emoji}
        return client_of(who).post(f"/api/v1/groups/{group.pk}/reactions", body).status_code

    def shown():
        ((_, cheers),) = home(player, group).context["sheets"][0].rows
        return [(cheer.emoji, cheer.names) for cheer in cheers]

    assert (react("clap"), react("heart")) == (204, 204)
    assert (react("<b>"), react("clap", to="guest-1"), react("clap", who=player)) == (400, 422, 422)
    assert shown() == [("heart", ["<i>Jo</i>"])]
    assert "<i>Jo" not in home(player, group).text

    account = new_player("jo")
    merge_guest(guest, account)
    assert shown() == [("heart", ["<i>Jo</i>"])]
    assert (react(None, who=account), shown()) == (204, [])
    react("wow", who=account)
    friends.block(player, account)
    assert shown() == []
