"""How games begin and end at the table, and the help on the way."""

import re

from playwright.sync_api import expect

from game.numbered import numbered_deal
from tests.browser.axe import violations
from tests.browser.devices import KNOWN_DEAL, PHONE, on_the_server, stored_moves
from tests.support.zones import noon_zone

TO_A_DEAD_END = (
    "D D D D D 2-1 2-5 4-10 10-2x2 4-9 1-10 8-4 10-1 1-10 4-2 2-4 9-4 2-8x3 9-8 9-4 7-4 9-10"
)


def test_a_numbered_deal_opens_from_its_link_and_shows_its_par(visit):
    table = visit("/deal/4/17", PHONE)
    cards, _, par = numbered_deal(4, 17)
    expect(table.page.get_by_role("heading", level=1)).to_have_text("Deal 17 4 suits")
    expect(table.page.locator("#par")).to_have_text(str(par))
    expect(table.page.locator("#par")).to_be_in_viewport(ratio=1)
    fronts = [column.split(", ")[-1] for column in table.read_columns()]
    assert fronts == [card.name for card in (*cards[50:54], *cards[44:50])]


def test_a_random_game_asks_for_a_difficulty_and_shows_its_grade(visit):
    table = visit()
    table.button("New").click()
    table.page.get_by_label("Hard").check()
    with table.page.expect_request(
        lambda request: (
            '"difficulty":"hard"' in (request.post_data or "") and request.url.endswith("/games")
        )
    ):
        table.button("Play").click()
    expect(table.root).to_have_attribute("data-kind", "random")
    grade = on_the_server(table)["grade"]
    expect(table.page.get_by_role("heading", level=1)).to_have_text(f"Random deal 1 suit · {grade}")


def test_a_dead_end_is_explained_and_undo_leaves_it(visit):
    table = visit()
    table.play(TO_A_DEAD_END.split())
    expect(table.message).to_contain_text("Dead end: the stock is empty")
    offers = ["Undo", "Restart", "Resign", "New deal"]
    expect(table.message.get_by_role("button")).to_have_text(offers)
    table.message.get_by_role("button", name="Undo").click()
    expect(table.message).to_be_hidden()


def test_the_first_hint_asks_and_a_lost_game_is_told_how_far_to_go_back(visit):
    table = visit()
    table.type("h")
    table.button("Not now").click()
    table.play(TO_A_DEAD_END.split())
    assert not on_the_server(table)["hinted"]
    expect(table.message).to_contain_text("Dead end")

    table.type("h")
    table.button("Show me").click()
    table.message.get_by_role("button", name="Go back").click()
    table.type("h")
    expect(table.page.locator(".arrow .line")).to_have_count(1)
    assert stored_moves(table)[-1] == "U"


def test_the_coach_points_and_gives_its_reason_until_a_pause_hides_the_cards(visit):
    table = visit()
    table.ask_for("Ask the coach")
    expect(table.message).to_contain_text(re.compile(r"chance to win is \d+%"))
    expect(table.page.locator(".arrow .line")).to_have_count(1)
    assert on_the_server(table)["hinted"]
    table.more("Pause")
    expect(table.message).to_be_hidden()


def test_resigning_leads_to_the_review_and_to_the_same_deal_again(visit):
    table = visit()
    table.play(["5-2"])
    table.button("New").click()
    table.button("Resign").click()
    table.button("Resign it").click()
    review = table.page.get_by_role("dialog", name="Game over").get_by_role("link", name="Review")
    expect(review).to_have_attribute("href", f"/games/{table.game_id}/review")
    assert on_the_server(table)["status"] == "resigned"

    table.button("Same deal").click()
    table.expect_moves(0)
    table.page.wait_for_url(lambda url: url.endswith(KNOWN_DEAL))


def test_a_win_shows_its_figures_one_best_thing_and_the_streak_now_at_stake(site, visit):
    table = visit("/")
    line = site.solution(table.game_id)
    table.skip(line[:-1])
    # A person would have taken longer, and only a person's pace is ranked.
    slower = "UPDATE play_game SET started_at = started_at - interval '1 hour' WHERE id = %s"
    site.sql(slower, table.game_id)
    table.play(line[-1:])

    dialog = table.wait_until_won()
    figures = [str(1300 - len(line)), re.compile(r"1:0\d:\d\d"), str(len(line))]
    expect(dialog.get_by_role("definition")).to_have_text(figures)
    expect(dialog.locator("#outcome-highlight")).to_contain_text("A milestone")
    explanation = dialog.locator("#outcome-explanation")
    expect(explanation).to_be_hidden()
    dialog.get_by_role("button", name="Pure").click()
    expect(explanation).to_contain_text("hint")
    review = dialog.get_by_role("link", name="Review")
    expect(review).to_have_attribute("href", f"/games/{table.game_id}/review")

    table.button("New game").click()
    table.button("Play").click()
    table.expect_moves(0)
    expect(table.page.locator("#streak")).to_have_text("1 win in a row")


def test_a_lost_daily_is_shared_with_one_tap(site, visit):
    table = visit("/daily/play", PHONE, timezone_id=noon_zone())
    page = table.page
    page.evaluate("() => { navigator.share = async ({ text }) => { window.shared = text } }")
    table.play(site.solution(table.game_id)[:3])
    for name in ("New", "Resign", "Resign it"):
        table.button(name).click()
    dialog = page.get_by_role("dialog", name="Game over")
    expect(dialog.locator(".primary:visible")).to_have_text(["Share"])
    expect(table.button("Share")).to_be_focused()
    table.button("Share").tap()
    assert page.evaluate("window.shared") == on_the_server(table, "/result")["share"]
    assert violations(page) == {}

    # A browser that can't share copies the text, and shows it.
    page.evaluate("navigator.share = undefined")
    table.button("Share").click()
    expect(dialog.get_by_label("Your result")).to_have_value(re.compile("/results/"))


def test_new_leads_to_the_open_games_and_to_the_computer(visit):
    table = visit()
    table.open_games()
    expect(table.page.get_by_role("link", name="Deal 1")).to_be_visible()
    table.page.keyboard.press("Escape")
    table.button("New").click()
    table.page.get_by_role("link", name="Race the computer").click()
    expect(table.page.get_by_role("heading", name="Race the computer")).to_be_in_viewport()
