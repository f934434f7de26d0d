"""How games begin and end at the table, and the help on the way."""

import re

from playwright.sync_api import expect

from game.numbered import numbered_deal
from tests.browser.devices import KNOWN_DEAL, PHONE, on_the_server, stored_moves
from tests.browser.people import send_name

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
    table.page.keyboard.press("h")
    table.button("Not now").click()
    table.play(TO_A_DEAD_END.split())
    assert not on_the_server(table)["hinted"]
    expect(table.message).to_contain_text("Dead end")

    table.page.keyboard.press("h")
    table.button("Show me").click()
    table.message.get_by_role("button", name="Go back").click()
    table.page.keyboard.press("h")
    expect(table.page.locator(".arrow .line")).to_have_count(1)
    assert stored_moves(table)[-1] == "U"


def test_the_coach_points_and_gives_its_reason_until_a_pause_hides_the_cards(visit):
    table = visit()
    table.button("Coach").click()
    table.button("Show me").click()
    expect(table.message).to_contain_text(re.compile(r"Put the .+ on the .+ chance to win is \d+%"))
    expect(table.page.locator(".arrow .line")).to_have_count(1)
    assert on_the_server(table)["hinted"]
    table.button("Pause").click()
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
    assert table.page.url.endswith(KNOWN_DEAL)


def test_a_win_shows_its_figures_bests_streak_and_rank(site, visit):
    table = visit("/")
    # Guests are left off the public boards.
    table.page.goto("/accounts/signup/")
    send_name(table.page, "ranked-winner", "Sign up")
    table.open("/")
    line = site.solution(table.game_id)
    table.skip(line[:-1])
    # A person would have taken longer, and only a person's pace is ranked.
    slower = "UPDATE play_game SET started_at = started_at - interval '1 hour' WHERE id = %s"
    site.sql(slower, table.game_id)
    table.play(line[-1:])

    dialog = table.wait_until_won()
    figures = [str(1300 - len(line)), re.compile(r"1:0\d:\d\d"), str(len(line)), str(len(line))]
    expect(dialog.get_by_role("definition")).to_have_text(figures)
    honours = ["New best score", "New best time", re.compile(r"Rank \d+"), "1 win in a row", "Pure"]
    milestones = ["A win at one suit", "A pure win"]
    expect(dialog.get_by_role("listitem")).to_have_text(honours + milestones)
    review = dialog.get_by_role("link", name="Review")
    expect(review).to_have_attribute("href", f"/games/{table.game_id}/review")
