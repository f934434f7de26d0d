import datetime
import hashlib
import html
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from accounts.social.services import friends, groups
from game.play.services import lifecycle
from leaderboards.boards.definitions import MEASURES
from leaderboards.dailies import lists
from leaderboards.dailies.views import today
from tests.support.games import client_of, daily_game, make_daily, play, random_game
from tests.support.records import begin, hint, new_player

PAGES = [
    *("/daily", "/daily/fair", "/friends", "/records", "/records/history", "/players/ada"),
    *(
        f"/boards?board={board}&scope={scope}"
        for board in MEASURES
        for scope in ("friends", "everyone")
    ),
]


def test_every_page_stands_on_an_empty_site(client, api):
    for path in PAGES:
        assert client.get(path).status_code == api.get(path).status_code == 200, path


@pytest.mark.slow
def test_no_page_makes_more_queries_for_more_data(clock, player):
    api = client_of(player)

    def play_a_day_with(names):
        for name in names:
            friends.befriend(player, new_player(name))
        for who in type(player).objects.all():
            clock.win_daily(who)
            clock.win(random_game(who))
            clock.win(lifecycle.start_numbered(who, 2, 1, False)[0])

    def queries(path):
        api.get(path)
        with CaptureQueriesContext(connection) as made:
            assert api.get(path).status_code == 200
        return len(made)

    play_a_day_with(["bea"])
    clock.wait(days=1)
    play_a_day_with([])
    before = {path: queries(path) for path in PAGES}
    clock.wait(days=1)
    play_a_day_with(["cy", "di"])
    assert {path: queries(path) for path in PAGES} == before


def test_the_daily_page_says_how_each_friend_is_doing(clock, player):
    names = ("winner", "busy", "beaten", "helped", "relaxed", "absent")
    winner, busy, beaten, helped, relaxed, absent = map(new_player, names)
    for friend in (winner, busy, beaten, helped, relaxed, absent):
        friends.befriend(player, friend)
    clock.win_daily(winner)
    begin(daily_game(busy))
    clock.lose(daily_game(beaten))
    clock.win(hint(daily_game(helped)))
    clock.win_daily(relaxed, relaxed=True)
    page = client_of(player).get("/daily")
    assert [(row.place, row.member.name, row.best.status) for row in page.context["rows"]] == [
        (1, "winner", "won"),
        (1, "relaxed", "won"),
        (3, "helped", "won"),
        (4, "busy", "playing"),
        (4, "beaten", "resigned"),
    ]
    assert [member.name for _pk, member in page.context["absent"]] == ["absent", "ada"]


@pytest.mark.parametrize(
    "path", ["/boards?date=2026-06-10", "/boards?board=score", "/boards?board=time"]
)
def test_a_dailys_replay_is_offered_to_its_winners_and_to_all_once_it_closes(clock, player, path):
    winner, waiter = new_player("winner"), new_player("waiter")
    for friend in (player, waiter):
        friends.befriend(friend, winner)
    replay = f"/games/{clock.win_daily(winner).pk}/review"

    def offered(viewer):
        linked = replay in client_of(viewer).get(path).text
        assert client_of(viewer).get(replay).status_code == (200 if linked else 404)
        return linked

    assert not offered(player)
    clock.win_daily(player)
    assert offered(player)
    clock.set("2026-06-11 23:59:59")
    assert not offered(waiter)
    clock.wait(seconds=1)
    assert offered(waiter)


def test_the_daily_page_shows_the_leading_friends_and_always_me(clock, player, monkeypatch):
    monkeypatch.setattr(lists, "ROWS_SHOWN", 1)
    for name in ("bea", "cy", "di", "ed"):
        friend = new_player(name)
        friends.befriend(player, friend)
        clock.win_daily(friend)
    clock.win_daily(player, wasted=1)
    page = client_of(player).get("/daily").text
    assert re.findall(r'class="name" href="/players/(\w+)"', page) == ["bea", "ada"]
    assert "Show 3 more" in page


def test_the_calendar_shows_each_days_outcome(clock, player):
    missed = make_daily(datetime.date(2026, 6, 8))
    make_daily(datetime.date(2026, 6, 9))
    clock.win_daily(player)
    clock.lose(daily_game(player))
    clock.wait(days=1)
    clock.lose(daily_game(player))
    clock.win(lifecycle.start_daily(player, False, missed.date)[0])
    make_daily(datetime.date(2026, 6, 12))
    week = client_of(player).get("/daily").context["month"].weeks[1]
    assert [day.state for day in week[:5]] == ["late", "open", "won", "tried", "none"]
    assert "/daily/play?date=2026-06-09" in client_of(player).get("/daily/2026-06-09").text


def test_the_calendar_marks_a_hinted_win(clock, player):
    clock.win(hint(daily_game(player)))
    assert "June, won, with hints" in client_of(player).get("/daily").text


def test_after_a_hint_before_any_move_the_page_promises_no_rank(clock, player):
    game = daily_game(player)
    assert "won\u2019t be ranked" not in client_of(player).get("/daily").text
    hint(game)
    assert "won\u2019t be ranked" in client_of(player).get("/daily").text
    lifecycle.resign(player, game.pk)
    assert "won\u2019t be ranked" in client_of(player).get("/daily").text


def test_history_dates_a_daily_and_puts_wins_before_quicker_resignations(clock, player):
    lost = clock.lose(random_game(player))
    past = make_daily(datetime.date(2026, 6, 8))
    won = clock.win(lifecycle.start_daily(player, False, past.date)[0])
    page = client_of(player).get("/records/history?sort=time").text
    assert re.findall(r"/games/([\w-]+)/review", page) == [str(won.pk), str(lost.pk)]
    assert "Daily of 8 Jun" in page
    clock.win_daily(player)
    # One that was finished on its own date doesn't say the date twice.
    assert client_of(player).get("/records/history").text.count("Daily of") == 1


def test_a_loss_is_shared_as_a_row_for_each_deal(clock, player, client):
    game = lifecycle.resign(player, play(daily_game(player, suits=1), ["D", "D"]).pk)
    assert client_of(player).get("/daily").context["share_text"].splitlines()[:5] == [
        "Spider daily 2026-06-10 · 1 suit",
        *["⬜" * 8] * 3,
        "0 of 8 runs, 44 cards face down · 0:00",
    ]
    assert "ada tried the daily" in client.get(f"/results/{game.pk}").text
    assert client.get(f"/results/{game.pk}/card.png").status_code == 200

    nearly = play(daily_game(player, suits=1), game.deal.par_line[:-1])
    lifecycle.resign(player, nearly.pk)
    rows = client_of(player).get("/daily").context["share_text"].splitlines()[1:-2]
    assert (len(rows), rows[-1]) == (6, ("🟩" * nearly.runs).ljust(8, "🟨"))


def test_a_shared_win_tells_its_story_and_has_a_preview_card(clock, player, client):
    game = clock.win_daily(player, seconds=412, wasted=3)
    par = game.deal.par
    title, *rows, points, summary, link = (
        client_of(player).get("/daily").context["share_text"].splitlines()
    )
    assert (title, points) == ("Spider daily 2026-06-10", f"🏆 {1294 - par} points")
    assert (len(rows), rows[-1]) == (6, "🟩" * 8)
    assert "⬜" in rows[0]
    assert summary == f"{par + 6} moves (par {par}) · 6:52 · Pure"
    page = client.get(link)
    card = client.get(re.search(r'"og:image" content="([^"]+)"', page.text)[1])
    image = Image.open(io.BytesIO(card.content))
    assert (image.format, image.size) == ("PNG", (1200, 630))
    assert client.get(f"/results/{clock.win(random_game(player)).pk}").status_code == 404


def test_a_preview_is_in_the_links_language_whatever_its_fetcher_accepts(clock, player, client):
    path = f"/results/{clock.win_daily(player).pk}"
    english = {"Accept-Language": "en"}
    page = client.get(f"{path}?language=de", headers=english).text
    assert "Züge" in re.search(r'"og:description" content="([^"]+)"', page)[1]
    assert "won the daily" in page
    german, asked_in_english, plain = (
        client.get(f"{path}/card.png{query}", headers=headers).content
        for query, headers in (("?language=de", {}), ("?language=de", english), ("", english))
    )
    assert german == asked_in_english != plain


def test_a_daily_is_sealed_before_its_date_and_checkable_after_it_closes(clock, client):
    daily = make_daily(datetime.date(2026, 6, 15))
    promised = client.get("/api/v1/dailies/2026-06-15").json()["commitment"]
    clock.set("2026-06-16 23:59:59")
    for path in (
        "/api/v1/dailies",
        "/api/v1/dailies/2026-06-15",
        "/daily/fair",
        "/daily/2026-06-15",
    ):
        text = client.get(path).text
        assert promised in text
        assert daily.salt not in text
        assert daily.deal.cards[:20] not in text
    clock.wait(seconds=1)
    proof = client.get("/api/v1/dailies/2026-06-15").json()
    opened = "{date} {salt} {cards}".format(**proof)
    assert (proof["cards"], hashlib.sha256(opened.encode()).hexdigest()) == (
        daily.deal.cards,
        promised,
    )
    assert f"printf '%s' '{opened}' | sha256sum" in html.unescape(client.get("/daily/fair").text)


def test_bests_and_history_sort_and_filter(clock, player):
    neat = clock.win(random_game(player), seconds=500)
    quick = clock.win_daily(player, seconds=100, wasted=2, impure=True)
    lost = clock.lose(random_game(player, suits=1, relaxed=True))
    api = client_of(player)

    def listed(path):
        ids = re.findall(r"/games/([\w-]+)/review", api.get(path).text)
        return [player.games.get(pk=pk) for pk in ids]

    # Me links to the last game first, and opens on its suit count and rule.
    assert listed("/records") == [lost]
    assert listed("/records?suits=2&relaxed=false") == [lost, neat, quick]
    assert listed("/records?suits=2&relaxed=false&sort=time") == [lost, quick, neat]
    assert listed("/records/history?kind=&suits=&relaxed=&outcome=") == [lost, quick, neat]
    assert listed("/records/history?relaxed=false&outcome=pure") == [neat]
    assert listed("/records/history?kind=daily") == [quick]
    assert listed("/records/history?suits=1&outcome=lost") == [lost]


def test_a_groups_name_stays_text(player, api):
    groups.create(player, "<script>x</script>")
    for path in ("/friends", "/boards"):
        assert "&lt;script&gt;x" in api.get(path).text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/boards?board=luck", 400),
        ("/boards?date=9999-12-31", 400),
        ("/boards?scope=%00", 400),
        ("/boards?scope=everyone&after=9999999999999999999-1", 200),
        ("/records?sort=name", 400),
        ("/records?only=some", 400),
        ("/records?only=no-undo&span=months", 200),
        ("/records/insights?suits=4", 200),
        ("/records/practice/next?after=1:2", 400),
        ("/records/history?page=99999999999999999999", 200),
        ("/daily/2026-13-01", 400),
        ("/daily/2001-01-01", 404),
        ("/boards?board=league&date=2026-01-01", 302),
        ("/players/%00", 404),
    ],
)
def test_an_odd_address_breaks_nothing(api, path, status):
    assert api.get(path).status_code == status


def test_the_boards_open_on_the_suit_count_that_the_player_plays(clock, player):
    clock.win_daily(player, suits=1)
    assert [row.name for row in client_of(player).get("/boards").context["standings"].rows] == [
        "ada"
    ]


def test_me_shows_the_bests_at_every_suit_count_at_once(clock, player):
    scores = {suits: clock.win(random_game(player, suits)).score for suits in (1, 2, 4)}
    page = client_of(player).get("/records").text
    assert re.findall(r'<dd class="big">(\d+)', page) == [str(score) for score in scores.values()]
    assert "Relaxed" not in page + client_of(player).get("/records/history").text
    assert 'id="only"' not in page


def test_me_says_why_a_won_daily_began_no_win_streak(clock, player):
    def explained():
        return "A win streak counts random deals" in client_of(player).get("/records").text

    assert not explained()
    clock.win_daily(player)
    assert explained()
    clock.win(random_game(player))
    assert not explained()


def test_a_small_site_shows_no_histogram(clock, player, monkeypatch):
    monkeypatch.setattr(today, "FEWEST_WINS_CHARTED", 2)
    clock.win_daily(player)
    assert 'id="spread"' not in client_of(player).get("/daily").text
    clock.win_daily(new_player("bea"))
    assert 'id="spread"' in client_of(player).get("/daily").text


def test_today_sums_up_what_happened_while_i_was_away(clock, player):
    friends.befriend(player, bea := new_player("bea"))
    clock.lose(daily_game(player))
    for wins in (True, False, True):
        clock.wait(days=1)
        clock.win_daily(bea) if wins else clock.lose(daily_game(bea))
    clock.wait(days=1)
    page = client_of(player).get("/daily").text
    assert "bea</bdi> won on 2 of 3 days played." in page
    assert "/friends?date=2026-06-11" in page
