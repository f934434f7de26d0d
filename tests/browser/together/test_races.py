import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE
from tests.browser.people import press
from tests.browser.table import Table
from tests.browser.together.pages import check, expect_scores, expect_standings
from tests.support.contests import fast_forward, post, ready_race, send_moves
from tests.support.servers import wait_until


@pytest.fixture
def second_web(site):
    yield site.add_web()
    site.webs.pop().kill()


@pytest.fixture(autouse=True)
def deals_in_the_pool(site):
    pooled = "SELECT count(*) FROM deals_deal WHERE in_pool AND suits = 1"
    wait_until(lambda: site.sql(pooled)[0][0] >= 2, "a deal for the race and one for its rematch")


def choose(page, form, *labels):
    for label in labels:
        page.get_by_role("form", name=form).locator("label", has_text=label).click()


def race_id(page):
    page.wait_for_url("**/races/*")
    return page.url.rpartition("/")[2]


def test_three_race_through_two_web_processes_and_one_reloads(site, second_web, browse):
    host = browse(f"{site.url}/together")
    choose(host, "Race a friend", "1 suit")
    press(host, "Race a friend")
    link = f"/races/{race_id(host)}"
    pages = [host, browse(second_web + link, PHONE), browse(site.url + link)]
    for page in pages[1:]:
        press(page, "Join the race")
        page.get_by_role("button", name="ready").click()
    expect(host.locator("#seats").get_by_text("Ready", exact=True)).to_have_count(2)
    names = [name.removesuffix(" (you)") for name in host.locator("#seats .name").all_inner_texts()]
    check(host, names[0])
    press(host, "Start the race")

    first, winner, last = [Table(page).wait_until_ready() for page in pages]
    assert first.read_columns() == winner.read_columns() == last.read_columns()
    line = site.solution(first.game_id)
    first.play(line[:2], by="drag")
    last.play([*line[:2], "U", "U", line[0]])
    winner.play(line[:4], by="tap")
    winner.page.reload()
    winner.wait_until_ready().expect_moves(4)
    expect_scores(first.page, 496, 495)
    expect_scores(winner.page, 498, 495)
    check(winner.page)

    winner.skip(line[4:-1])
    winner.play(line[-1:])
    expect(winner.wait_until_won()).to_contain_text("You take first place. The race\u2019s clock")
    winner.page.get_by_role("link", name="See the standings").click()
    for page in pages:
        expect_standings(
            page,
            places=[1, 2, 3],
            names=[names[1], names[0], names[2]],
            runs=[8, 0, 0],
            scores=[1300 - len(line), 498, 495],
        )
    expect(host.locator("#chart .course")).to_have_count(3)
    check(winner.page, "You won the race")

    press(host, "Rematch")
    expect(winner.page.get_by_text(f"{names[0]} wants a rematch.")).to_be_visible()
    last.page.get_by_role("link", name=f"Replay of {names[1]}").click()
    expect(last.page.locator("#scrubber")).to_have_attribute("max", str(len(line)))


def test_a_game_against_the_computer(site, browse):
    player = site.guest()
    page = browse(f"{site.url}/together", PHONE, player)
    check(page, "Races and challenges")
    choose(page, "Race the computer", "1 suit", "Regular")
    press(page, "Start the race")
    race = race_id(page)
    table = Table(page).wait_until_ready()
    expect(page.locator("#lanes")).to_contain_text("Computer (Regular)")
    watcher = browse(page.url)
    for onlooker in (page, watcher):
        expect(onlooker.locator("#lanes [data-field=score]").last).not_to_have_text("500")
    check(watcher, "The race is on")

    line = site.solution(table.game_id)
    send_moves(player, table.game_id, line)
    winner = player.get(f"/races/{race}").json()["players"][0]["display_name"]
    expect_standings(watcher, places=[1, 2], names=[winner, "Computer (Regular)"])
    watcher.get_by_role("link", name="Replay of Computer (Regular)").click()
    check(watcher, "Computer (Regular)")
    press(watcher, "Next move")
    moves = player.get(f"/races/{race}").json()["players"][1]["moves"]
    expect(watcher.locator("#caption")).to_have_text(f"1 of {moves} moves played.")

    page.reload()
    press(page, "Rematch")
    expect(page.get_by_role("heading", level=1)).to_have_text("The race starts in")
    assert race_id(page) != race


def test_quick_match_offers_the_computer_until_somebody_comes(site, browse):
    early, late = (browse(f"{site.url}/together") for _ in range(2))
    for page in (early, late):
        choose(page, "Race whoever is waiting", "1 suit")
    press(early, "Quick match")
    offer = early.get_by_role("dialog").get_by_role("button", name="Race the computer")
    expect(offer).to_be_visible()
    check(early)
    press(late, "Quick match")
    assert race_id(early) == race_id(late)
    fast_forward(site, race_id(early), 5)

    for page in (early, late):
        Table(page).wait_until_ready()
        press(page, "Resign")
        press(page.get_by_role("dialog"), "Resign")
    expect_standings(early, places=[1, 1])
    early.goto(f"{site.url}/together/ladder/1")
    check(early, "Ladder")


def test_going_back_from_a_quick_match_leaves_the_queue(site, browse):
    player = site.guest()
    page = browse(f"{site.url}/learn", player=player)
    page.goto(f"{site.url}/together")
    choose(page, "Race whoever is waiting", "4 suits")
    press(page, "Quick match")
    seeking = "SELECT 1 FROM races_seek WHERE player_id = %s", player.get("/me").json()["id"]
    wait_until(lambda: site.sql(*seeking), "a place in the queue")
    page.go_back()
    wait_until(lambda: not site.sql(*seeking), "the place to be given up", seconds=30)


def test_seven_rivals_fit_a_narrow_phone_and_a_new_name_reaches_their_lanes(site, browse):
    host, *rivals = [site.guest() for _ in range(6)]
    race = ready_race(host, *rivals, computers=["beginner", "oracle"])
    post(host, f"/races/{race}/start")
    fast_forward(site, race, 6)
    narrow = PHONE | {"viewport": {"width": 320, "height": 640}}
    page = Table(browse(f"{site.url}/races/{race}", narrow, host)).wait_until_ready().page
    lanes = page.locator("#lanes")
    expect(lanes.locator(".who")).to_have_count(7)
    assert lanes.bounding_box()["height"] < 640 / 5
    levels = lanes.locator("[data-short]").evaluate_all("all => all.map(it => it.dataset.short)")
    assert levels == ["Beginner", "Oracle"]
    rivals[0].patch("/me", json={"display_name": "Grandma Jo"})
    expect(lanes).to_contain_text("Grandma Jo")
    for rival in rivals:
        rival.patch("/me", json={"display_name": "W" * 40})
    expect(lanes.get_by_text("W" * 40)).to_have_count(5)
    page.set_viewport_size({"width": 1440, "height": 900})
    expect(page.get_by_role("button", name="Resign")).to_be_in_viewport(ratio=1)
