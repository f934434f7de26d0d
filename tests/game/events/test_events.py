import csv
import io
from fractions import Fraction
from functools import partial

import icalendar
import pytest
from django.test import Client
from django.utils import timezone

from accounts.services.leaving import delete_player
from accounts.services.merging import merge_guest
from accounts.social.services import groups
from game.contests.attempts import Attempt
from game.contests.tasks import sweep
from game.deals.models import Deal
from game.events import selectors
from game.events.matchpoints import matchpoints
from game.events.models import Event, Series
from game.events.services import entering, organising, running
from game.events.views import pages
from game.play.models import Game
from game.play.progress import Progress
from leaderboards.services.rebuilding import set_struck
from tests.support.events import act, filled, game_of, make, rounds, table
from tests.support.games import client_of, fill_pool, play
from tests.support.people import become_guest, browser_of, member
from tests.support.races import at_once, people
from tests.support.records import begin


def test_a_round_orders_wins_by_score_and_time_and_the_rest_by_progress():
    quick, slow = Progress(60, 100, 8, 0, 5), Progress(90, 100, 8, 0, 5)
    tried, tried_later, quit = Progress(5, 30, 0, 40), Progress(50, 30, 0, 40), Progress()
    points = matchpoints(dict(enumerate(map(Attempt, [quick, slow, tried, tried_later, quit]))))
    assert list(points.values()) == [100, 75, Fraction(75, 2), Fraction(75, 2), 0]
    assert matchpoints({7: Attempt(quit)}) == {7: 100}


def test_three_rounds_with_a_late_arrival_a_tie_and_a_missed_round(clock, api, player):
    bea, cy = member("bea"), member("cy")
    event = make(api, player, bea, best_of=2)
    clock.win(game_of(player, event), seconds=100)
    begin(game_of(bea, event))
    clock.set("2026-06-10 18:25")
    assert act(player, event, "play").status_code == 409
    assert act(cy, event, "play").status_code == 403
    act(cy, event, "join")

    clock.set("2026-06-10 18:30")
    for tied in (player, bea):
        begin(game_of(tied, event))
    clock.win(game_of(cy, event))
    clock.set("2026-06-10 19:00")
    clock.win(game_of(bea, event))
    game_of(cy, event)
    clock.set("2026-06-10 19:20")
    expected = [
        (1, "ada", 62.5, [100, 25, 0]),
        (1, "bea", 62.5, [0, 25, 100]),
        (3, "cy", 50, [0, 100, 0]),
    ]
    assert table(api, event) == expected
    sweep()
    assert not Game.objects.filter(status="playing").exists()
    assert "1 event won" in api.get("/players/ada").text
    delete_player(bea)
    assert [row[2:] for row in table(api, event)] == [row[2:] for row in expected]


def test_games_under_way_count_as_far_as_they_have_come(clock, api, player):
    bea = member("bea")
    event = make(api, player, bea)
    game_of(player, event)
    begin(game_of(bea, event))
    assert table(api, event) == [(1, "bea", 100, [100]), (2, "ada", 0, [0])]


def test_an_entrant_has_one_attempt_with_no_help_until_the_round_closes(clock, api, player):
    event = make(api, player, undo=False)
    game = play(game_of(player, event), ["D"])
    url = f"/api/v1/games/{game.pk}"
    assert (game_of(player, event), game.undo) == (game, False)
    assert [api.post(f"{url}/{action}").status_code for action in ("hint", "restart", "pause")] == [
        409
    ] * 3
    assert "Round 1 is open: Friday" in api.get("/learn").text
    assert api.get(f"/games/{game.pk}").url == f"/events/{event.pk}/table"
    clock.wait(minutes=20)
    assert api.post(f"{url}/moves", {"after": 1, "moves": ["D"]}).json()["code"] == "game_over"


def test_no_replay_or_kept_line_opens_before_the_round_closes(clock, api, player):
    event = make(api, player)
    game = clock.win(game_of(player, event))
    stray = {"id": "00000000-0000-4000-8000-000000000001", "after": 0, "moves": ["D"]}
    assert api.post(f"/api/v1/games/{game.pk}/apart", stray).json()["held"]
    review = f"/games/{game.pk}/review"
    assert [each.get(review).status_code for each in (api, Client())] == [404, 404]
    assert review not in api.get(f"/events/{event.pk}").text
    clock.wait(minutes=20)
    assert review in Client().get(f"/events/{event.pk}").text
    assert Client().get(review).status_code == 200
    assert api.get(f"/api/v1/games/{stray['id']}/history").json()["moves"] == ["D"]


def test_deals_come_from_a_worker_and_from_the_pool_only_if_none_was_alive(clock, api, player):
    (pooled,) = fill_pool(1)
    event = make(api, player)
    assert game_of(player, event).deal != pooled
    assert Deal.objects.filter(in_pool=True).count() == 1
    event.rounds.filter(number=2).update(deal=None)
    clock.wait(minutes=30)
    assert game_of(player, event).deal == pooled


def test_the_organiser_adds_time_starts_early_removes_and_cancels(clock, api, player):
    bea = member("bea")
    event = make(api, player, bea)
    game = game_of(bea, event)
    assert [act(bea, event, action).status_code for action in ("start", "extend", "cancel")] == [
        403
    ] * 3
    times = act(player, event, "extend", minutes=15).json()["rounds"]
    assert [(each["opens_at"][11:16], each["closes_at"][11:16]) for each in times] == [
        ("18:00", "18:35"),
        ("18:35", "18:55"),
        ("19:00", "19:20"),
    ]
    clock.set("2026-06-10 18:30")
    assert play(game, ["D"]).move_count == 1
    clock.set("2026-06-10 18:56")
    early = act(player, event, "start").json()
    assert (early["open_round"], early["rounds"][2]["closes_at"][11:16]) == (3, "19:16")

    api.delete(f"/api/v1/events/{event.pk}/entrants/{bea.event_entries.get().pk}")
    assert [row[1] for row in table(api, event)] == ["ada"]
    assert client_of(bea).get(f"/api/v1/events/{event.pk}/rivals").json()["seconds_left"] == 0
    assert [act(bea, event, action).status_code for action in ("join", "play")] == [403, 403]
    assert act(player, event, "cancel").json()["over"]
    assert act(member("cy"), event, "join").json()["code"] == "event_over"


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        (lambda: {"rounds": rounds(2, minutes=40)}, "before the one before it has closed"),
        (lambda: {"rounds": rounds(1, minutes=0)}, "must close after it opens"),
        (lambda: {"rounds": rounds(61)}, "no more than 60"),
        (lambda: {"rounds": rounds(2), "best_of": 3}, "More rounds can't count"),
        (lambda: {"rounds": rounds(1), "group": 99}, "no such group"),
    ],
)
def test_a_bad_event_is_refused_with_its_cause(clock, api, terms, cause):
    assert cause in api.post("/api/v1/events", {"name": "Friday"} | terms()).json()["detail"]
    assert not Event.objects.exists()


def test_a_full_event_says_so(clock, api, player, monkeypatch):
    monkeypatch.setattr(entering, "MAX_ENTRANTS", 1)
    assert act(member("bea"), make(api, player), "join").json()["code"] == "event_full"


@pytest.mark.django_db(transaction=True)
def test_all_who_open_a_round_as_time_is_added_get_one_deal_and_the_new_deadline(player):
    fill_pool(1)
    field = people(8)
    event = organising.create(player, [tuple(rounds(1)[0].values())], name="Friday", suits=1)
    for one in field:
        entering.join(one, event.pk)
    openings = [partial(entering.play, one, event.pk) for one in [*field, field[0]]]
    outcomes = at_once(*openings, partial(running.add_time, player, event.pk, 5))
    assert not [each for each in outcomes if isinstance(each, Exception)]
    terms = event.rounds.values_list("deal", "closes_at").get()
    assert list(Game.objects.values_list("deal", "deadline")) == [terms] * 8


def test_a_large_fields_page_shows_the_leaders_and_ones_neighbours(clock, api, monkeypatch):
    monkeypatch.setattr(pages, "SMALL_FIELD", 3)
    monkeypatch.setattr(pages, "LEADERS", 2)
    field = people(7)
    page = make(api, *field).get_absolute_url()

    def shown(viewer, query=""):
        rows = browser_of(viewer).get(page + query).context["standings"]
        return "".join(row.player[-1] for row in rows)

    assert [shown(field[at]) for at in (0, 2, 5)] == ["12", "1234", "12567"]
    assert shown(field[5], "?all") == "1234567"


def test_shared_standings_may_be_seconds_old_but_never_those_of_a_closed_round(
    clock, api, player, monkeypatch
):
    monkeypatch.setattr(selectors, "FRESH_SECONDS", 100)
    bea = member("bea")
    event = make(api, player, bea)

    def leader():
        return selectors.shared_standings(Event.objects.get())[0].player

    clock.wait(minutes=19, seconds=59)
    assert leader() == "ada"
    begin(game_of(bea, event))
    assert leader() == "ada"
    clock.wait(seconds=1)
    assert leader() == "bea"


def test_a_guest_who_signs_in_keeps_their_rounds(clock, api, player):
    guest = become_guest(Client())
    event = make(api, player, guest)
    begin(game_of(guest, event))
    merge_guest(guest, player)
    assert table(api, event) == [(1, "ada", 100, [100])]


def test_a_guests_second_game_of_a_round_ends_with_the_round(clock, api, player):
    guest = become_guest(Client())
    event = make(api, player, guest)
    for entrant in (player, guest):
        begin(game_of(entrant, event))
    merge_guest(guest, player)
    clock.wait(minutes=21)
    table(api, event)
    assert [game.playing for game in player.games.all()] == [False, False]


def test_a_month_runs_midnight_to_midnight_across_a_change_of_the_clocks(clock):
    organiser = member("bea", time_zone="Europe/Berlin")
    group = groups.create(organiser, "Club")
    form = {"name": "Autumn", "suits": 2, "first_day": "2026-10-23", "last_day": "2026-10-26"}
    browser = browser_of(organiser)
    browser.post("/events/new?shape=month", form | {"weekends": "on", "group_id": group.pk})
    assert [each.length.total_seconds() / 3600 for each in Event.objects.get().schedule] == [
        24,
        24,
        25,
        24,
    ]
    assert "Autumn" in browser.get(group.get_absolute_url()).text
    weekdays = browser.post("/events/new?shape=month", form, follow=True)
    assert ("Fri 23 Oct, 00:00" in weekdays.text, "Sat 24 Oct, 00:00" in weekdays.text) == (
        True,
        False,
    )


def test_the_same_form_sent_after_back_leads_to_the_event_that_it_made(clock):
    browser = browser_of(member("bea"))
    form = {"name": "Friday", "suits": 1, "rounds": 2, "minutes": 15, "rest": 5}
    form["begins"] = "2026-10-23T19:00"
    made = browser.post("/events/new", form).url
    assert browser.post("/events/new", form).url == made
    Event.objects.update(cancelled=True)
    for change in ({}, {"suits": 2}, {"rest": 10}):
        browser.post("/events/new", form | change)
    assert Event.objects.count() == 4


def test_names_stay_text_in_the_downloads(clock, api, player):
    player.display_name = "=1+1"
    player.save()
    event = make(api, player, count=1, name="Fri; day, <b>")
    sheet = api.get(f"/events/{event.pk}/standings.csv").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(sheet)))[1] == ["1", "ada", "'=1+1", "0.0", "0.0"]
    (entry,) = icalendar.Calendar.from_ical(
        api.get(f"/events/{event.pk}/calendar.ics").content
    ).events
    assert (entry["summary"], entry.start) == ("Fri; day, <b>, round 1", timezone.now())


def test_a_date_of_the_year_1_is_a_bad_request(clock, api):
    ancient = [rounds(1)[0] | {"opens_at": "0001-01-01T00:00:00Z"}]
    answer = api.post("/api/v1/events", {"name": "Old", "rounds": ancient, "repeat": "weekly"})
    assert (answer.status_code, "Check the year" in answer.text) == (400, True)
    form = {"name": "Old", "suits": 1, "first_day": "0001-01-01", "last_day": "9999-12-31"}
    assert browser_of(member("bea")).post("/events/new?shape=month", form).context[
        "form"
    ].errors.keys() == {"first_day", "last_day"}


def test_a_broken_game_or_plan_stops_neither_the_sweep_nor_a_page(clock, api, player):
    events = [make(api, player, count=1, repeat="weekly") for _ in range(3)]
    games = [begin(game_of(player, event)) for event in events]
    games[0].moves.update(text="nonsense")
    Series.objects.filter(events=events[1]).update(time_zone="Nowhere/Land")
    clock.wait(minutes=20)
    sweep()
    assert [event.series.events.count() for event in events] == [2, 1, 2]
    assert [api.get(event.get_absolute_url()).status_code for event in events] == [200] * 3


@pytest.mark.parametrize(
    ("moment", "state", "round", "changes_in"),
    [
        ("17:59:59.8", "coming", 1, 0.2),
        ("18:00", "open", 1, 1200),
        ("18:19:59.7", "open", 1, 0.3),
        ("18:20", "break", 2, 600),
        ("18:49:59.999", "open", 2, 0.001),
        ("18:50", "over", None, None),
    ],
)
def test_an_event_names_one_state_and_has_no_podium_before_its_end(
    clock, api, player, moment, state, round, changes_in
):
    bea = member("bea")
    event = make(api, player, bea, count=2)
    for entrant in (player, bea):
        begin(game_of(entrant, event))
    clock.set(f"2026-06-10 {moment}")
    for route in ("", "/rivals"):
        answer = api.get(f"/api/v1/events/{event.pk}{route}").json()
        assert (answer["state"], answer["round"]) == (state, round)
        assert answer["changes_in"] == pytest.approx(changes_in, abs=1e-5)
    for page in ("", "/screen"):
        text = api.get(f"/events/{event.pk}{page}").text
        assert f'data-state="{state}"' in text
        assert ('class="podium"' in text) == (state == "over")


def honours(api, event):
    podium = api.get(event.get_absolute_url()).context["podium"]
    stored = event.entrants.filter(place__isnull=False).order_by("place")
    assert [(row.honour, row.player) for row in podium] == [
        (one.place, one.player.username) for one in stored
    ]
    return [row.player for row in podium]


@pytest.mark.parametrize(("players", "podium"), [(1, []), (2, ["player1", "player2"])])
def test_honours_go_only_to_those_who_played_against_someone(clock, api, players, podium):
    field = people(4)
    event = make(api, *field, count=1)
    for entrant, moves in zip(field[:players], (["D"], ["D", "U"]), strict=False):
        play(game_of(entrant, event), moves)
    game_of(field[2], event)
    clock.wait(minutes=20)
    assert honours(api, event) == podium
    assert ("1 event won" in api.get("/players/player1").text) == bool(podium)


def test_a_struck_win_is_a_loss_until_it_is_restored(clock, api, player):
    bea = member("bea")
    event = make(api, player, bea, count=1)
    won = clock.win(game_of(player, event))
    begin(game_of(bea, event))
    clock.wait(minutes=20)
    assert honours(api, event) == ["ada", "bea"]
    set_struck(won, True, bea)
    assert table(api, event) == [(1, "bea", 100, [100]), (2, "ada", 0, [0])]
    assert honours(api, event) == ["bea", "ada"]
    set_struck(won, False, bea)
    assert honours(api, event) == ["ada", "bea"]


def test_namesakes_are_told_apart(clock, api):
    event = make(api, *people(2, display_name="Jo"))
    rows = api.get(f"/api/v1/events/{event.pk}/standings").json()["results"]
    assert [row["display_name"] for row in rows] == ["Jo", "Jo (2)"]


def test_a_groups_link_makes_a_group_event_that_can_be_edited_until_it_begins(clock):
    organiser = member("bea")
    group, browser = groups.create(organiser, "Club"), browser_of(organiser)
    link = f"/events/new?group={group.pk}"
    assert link in browser.get(group.get_absolute_url()).text
    form = filled(browser.get(link)) | {"name": "Friday"}
    page = browser.post(link, form).url
    assert browser_of(member("cy")).get(f"{page}/edit").status_code == 403

    form = filled(browser.get(f"{page}/edit")) | {"name": "Quiz", "rounds": 2, "repeat": "weekly"}
    assert browser.post(f"{page}/edit", form).url == page
    event = Event.objects.get()
    assert (event.name, event.group, len(event.times), event.repeat) == ("Quiz", group, 2, "weekly")
    assert event.entrants.get().player == organiser

    begun = make(client_of(organiser))
    edit = {"name": "Late", "rounds": rounds(1)}
    assert client_of(organiser).put(f"/api/v1/events/{begun.pk}", edit).status_code == 409
