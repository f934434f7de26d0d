import datetime
import random
from collections import Counter
from zoneinfo import ZoneInfo

import pytest
from django.http import Http404
from django.utils import timezone

from accounts.models import Player
from accounts.services.merging import merge_guest
from accounts.social.selectors import member_names
from accounts.social.services import friends, groups
from game.play.services import lifecycle
from leaderboards.boards import scopes
from leaderboards.dailies.services import reactions
from leaderboards.groups.tasks import close_months
from leaderboards.services import rebuilding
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


def asked(viewer, group, route, **query):
    return client_of(viewer).get(f"/api/v1/groups/{group.pk}/{route}", query).json()


def points(viewer, group, **query):
    return {
        row["player"]: row["points"] for row in asked(viewer, group, "league", **query)["results"]
    }


def test_a_date_earns_the_points_of_its_best_daily_that_was_on_time(clock, player, group):
    bea, cy, di, ed, flo = (joining(group, name) for name in ("bea", "cy", "di", "ed", "flo"))
    clock.win_daily(player)
    clock.lose(daily_game(player, suits=1))
    clock.win(hint(daily_game(bea)))
    abandoned = begin(daily_game(cy, suits=4))
    clock.win_daily(di, suits=1)
    clock.lose(daily_game(ed))
    expected = {"ada": 6 + 2, "di": 5 + 1, "bea": 3, "cy": 1, "ed": 1}
    assert points(player, group) == expected

    clock.wait(days=5)
    lifecycle.resign(cy, abandoned.pk)
    clock.win(lifecycle.start_daily(flo, False, abandoned.date)[0])
    assert points(player, group) == expected


def test_the_week_runs_from_monday_and_a_cell_opens_that_game(clock, player, group):
    bea = joining(group, "bea", display_name="Bea")
    theirs = clock.win_daily(bea, suits=4)
    clock.wait(days=4)
    clock.lose(daily_game(bea))
    clock.wait(days=1)
    clock.lose(daily_game(player))
    week = asked(player, group, "week", date="2026-06-10")
    assert week["dates"] == [f"2026-06-{day:02}" for day in range(8, 15)]
    assert week["results"] == [
        {"player": "bea", "display_name": "Bea", "points": 8, "days": [0, 0, 7, 0, 0, 0, 1]},
        {"player": "ada", "display_name": "ada", "points": 0, "days": [0] * 7},
    ]
    assert f"/games/{theirs.pk}/compare" in home(player, group, date="2026-06-10").text
    assert client_of(player).get("/friends").context["group"] == group


def test_a_month_matches_a_sum_worked_out_apart_as_members_come_and_go(clock, player, group):
    """Round the end of June, in Auckland and Los Angeles."""
    chance = random.Random(27)
    zones = {
        "kiwi": "Pacific/Auckland",
        "tui": "Pacific/Auckland",
        "angel": "America/Los_Angeles",
        "lana": "America/Los_Angeles",
    }
    people = {name: new_player(name, time_zone=zone) for name, zone in zones.items()} | {
        "ada": player
    }
    comings_and_goings = {
        "06-28 12": [("kiwi", True), ("lana", True)],
        "06-29 18": [("lana", False)],
        "06-30 00": [("lana", True)],
        "06-30 18": [("tui", True)],  # on 1 July in Auckland
        "07-01 00": [("angel", True)],  # on 30 June in Los Angeles
        "07-02 06": [("kiwi", False)],
        "07-02 18": [("kiwi", True)],
    }
    games = {}
    clock.set("2026-06-28 12:00")
    for _ in range(19):
        now = timezone.now()
        for name, joins in comings_and_goings.get(f"{now:%m-%d %H}", ()):
            groups.join(people[name], group) if joins else groups.leave(people[name], group)
        for name, who in people.items():
            date = now.astimezone(ZoneInfo(who.time_zone)).date()
            if (name, date) not in games:
                suits, outcome = chance.choice((1, 2, 2)), chance.choice(("lost", "hint", 0, 1, 2))
                games[name, date] = (suits, outcome)
                game = daily_game(who, suits=suits)
                if outcome == "lost":
                    clock.lose(game)
                else:
                    hinted = outcome == "hint"
                    clock.win(hint(game) if hinted else game, wasted=0 if hinted else outcome)
        clock.set(f"{now + datetime.timedelta(hours=6):%Y-%m-%d %H:%M}")

    def by_hand(month, members):
        totals = Counter()
        for (name, date), (suits, outcome) in games.items():
            if date.month != month or name not in members:
                continue
            if isinstance(outcome, str):
                totals[name] += {"lost": 1, "hint": 3}[outcome]
                continue
            rivals = [games.get((other, date), (None, None)) for other in members]
            beaten = sum(
                at == suits and (isinstance(how, str) or how > outcome) for at, how in rivals
            )
            totals[name] += {1: 5, 2: 6}[suits] + min(beaten, 3)
        return dict(totals)

    june = by_hand(6, people.keys() - {"tui"})
    assert len(june) == 4
    assert points(player, group, date="2026-06-15") == june
    assert points(player, group, date="2026-07-01") == by_hand(7, people.keys())
    groups.leave(people["angel"], group)
    groups.join(new_player("newcomer"), group)
    assert points(player, group, date="2026-06-15") == june


def test_a_ruling_changes_a_closed_date_that_has_already_been_shown(clock, player, group):
    game = clock.win_daily(player)
    clock.wait(days=3)
    assert points(player, group) == {"ada": 6}
    rebuilding.set_struck(game, True, player)
    assert points(player, group) == {"ada": 1}


def test_only_a_ruling_or_a_deleted_account_changes_a_closed_month(clock, player, group):
    bea, cy = joining(group, "bea"), joining(group, "cy")
    best = clock.win_daily(bea)
    clock.win_daily(player, wasted=1)
    clock.lose(daily_game(cy))
    clock.set("2026-07-02 00:00")
    close_months()
    groups.leave(bea, group)

    def june():
        ((_, champions),) = home(player, group).context["champions"]
        return [row.member.name for row in champions], points(player, group, date="2026-06-10")

    as_closed = (["bea"], {"bea": 8, "ada": 7, "cy": 1})
    assert june() == as_closed
    rebuilding.set_struck(best, struck=True, operator=player)
    assert june() == (["ada"], {"ada": 8, "bea": 1, "cy": 1})
    rebuilding.set_struck(best, struck=False, operator=player)
    assert june() == as_closed
    Player.objects.get(pk=bea.pk).delete()
    assert june() == (["ada"], {"ada": 7, "cy": 1})


def test_members_see_each_others_dailies_and_no_more_of_a_private_profile(clock, player, group):
    bea = joining(group, "bea", private=True, display_name="Grandma")
    clock.win_daily(bea)
    clock.lose(daily_game(player))
    page = client_of(player).get("/players/bea")
    assert (page.context["name"], page.context["dailies"]) == ("Grandma", (0, 1, 0))
    assert "Best score" not in page.text
    assert client_of(new_player("cy")).get("/players/bea").status_code == 404


def test_two_members_of_one_name_are_told_apart(clock, player, group):
    for name in ("guest-1", "guest-2"):
        joining(group, name, is_guest=True, display_name="Joan")
    names = [row["display_name"] for row in asked(player, group, "week")["results"]]
    assert names == ["ada", "Joan", "Joan (2)"]

    joining(group, "robot", bot=True, display_name="Joan")
    on_boards = scopes.resolve(f"group:{group.pk}", player).members
    assert {pk: one.shown_name for pk, one in on_boards.items()} == member_names(group)


def test_someone_who_is_out_of_a_group_is_told_so(clock, group):
    groups.leave(bea := joining(group, "bea"), group)
    page = home(bea, group)
    assert (page.status_code, "t in this group" in page.text, "Family" in page.text) == (
        404,
        True,
        False,
    )
    assert browser_of(bea).post(group.get_absolute_url()).status_code == 405


def test_a_member_has_one_reaction_to_each_result(clock, player, group):
    guest = joining(group, "guest-1", is_guest=True, display_name="<i>Jo</i>")
    clock.lose(daily_game(player))

    def react(emoji, to="ada", who=guest):
        body = {"date": "2026-06-10", "player": to, "emoji": emoji}
        return client_of(who).post(f"/api/v1/groups/{group.pk}/reactions", body).status_code

    def shown():
        (row,) = client_of(player).get("/daily").context["rows"]
        return row.reactions

    assert (react("clap"), react("heart")) == (204, 204)
    assert (react("<b>"), react("clap", to="guest-1"), react("clap", who=player)) == (400, 422, 422)
    assert shown() == [("heart", ["<i>Jo</i>"])]
    assert "<i>Jo" not in client_of(player).get("/daily").text

    account = new_player("jo")
    merge_guest(guest, account)
    assert shown() == [("heart", ["<i>Jo</i>"])]
    assert (react(None, who=account), shown()) == (204, [])
    react("wow", who=account)
    friends.block(player, account)
    assert shown() == []


def test_a_reaction_in_a_group_that_has_just_ended_is_not_found(clock, player, group):
    bea = joining(group, "bea")
    clock.lose(daily_game(bea))
    scope = scopes.resolve(f"group:{group.pk}", player)
    for member in (bea, player):
        groups.leave(member, group)
    with pytest.raises(Http404):
        reactions.react(scope, player.today(), 2, "bea", "clap")
