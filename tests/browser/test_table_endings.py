"""A game that is lost is told so, and one that is as good as won can be finished."""

import re

from playwright.sync_api import expect

from game.numbered import numbered_deal
from tests.browser.devices import PHONE, on_the_server, stored_moves

# Leaves hundreds of arrangements and no way on.
TO_A_WIDE_DEAD_END = "1-3 5-2 6-8 6-3 6-3 1-6 9-1 D D 1-2 1-4 1-6x2 D 7-3 7-1 7-5 7-3 7-3 D D"


def test_a_wide_dead_end_is_told_for_as_long_as_it_lasts(visit):
    table = visit("/deal/2/2", PHONE)
    page = table.page
    table.play(TO_A_WIDE_DEAD_END.split())
    expect(table.message).to_contain_text("Dead end")

    page.keyboard.press("m")
    legal = table.log.locator("p", has_text="can go from").last.text_content()
    source, target = map(int, re.findall(r"column (\d+)", legal)[:2])
    page.keyboard.type(f"{source % 10}{target % 10}")
    table.expect_moves(21)
    expect(table.message).to_contain_text("Dead end")

    page.keyboard.press("d")
    expect(table.message).to_contain_text("all five deals are out")
    table.button("Dismiss the message").tap()
    expect(table.message).to_contain_text("Dead end")
    table.play(["U", "U"])
    expect(table.message).to_be_hidden()


def test_a_game_with_no_undo_says_so_offers_none_and_marks_its_result(visit):
    table = visit("/deal/2/1", PHONE)
    page = table.page
    table.button("New").tap()
    for choice in ("Numbered", "2 suits", "No undo"):
        page.get_by_label(choice, exact=True).check()
    page.get_by_label("Number, from").fill("2")
    table.button("Play").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Deal 2 2 suits · no undo")

    table.play(TO_A_WIDE_DEAD_END.split())
    expect(table.message.get_by_role("button")).to_have_text(["Restart", "Resign", "New deal"])
    expect(table.button("Undo")).to_have_count(0)
    page.keyboard.press("z")
    expect(table.message).to_have_text("This game has no undo.")
    assert stored_moves(table) == TO_A_WIDE_DEAD_END.split()

    table.button("Resign").tap()
    table.button("Resign it").tap()
    expect(page.get_by_role("dialog", name="Game over")).to_contain_text("no undo")


def test_a_race_can_be_opened_with_no_undo(browse):
    page = browse()
    page.goto("/together")
    page.get_by_text("Change the rules").click()
    page.get_by_label("No undo").check()
    page.get_by_role("button", name="Race a friend").click()
    expect(page.get_by_role("listitem").filter(has_text="No undo")).to_be_visible()


def test_finish_plays_the_last_joins_and_the_win_is_seen_before_its_result(visit):
    line = [str(move) for move in numbered_deal(1, 7).solution]
    table = visit("/deal/1/7", PHONE)
    finish = table.page.get_by_role("button", name="Finish in")
    table.play(line[:40])
    expect(finish).to_be_hidden()
    table.play(line[40:-3])
    expect(finish).to_have_text("Finish in 3 moves")

    table.page.clock.install()
    table.page.clock.pause_at(table.page.evaluate("Date.now()") / 1000 + 5)
    finish.tap()
    table.page.clock.run_for(2000)
    expect(table.page.locator(".board.celebrating")).to_be_visible()
    expect(table.page.get_by_role("dialog")).to_be_hidden()
    table.page.clock.resume()

    expect(table.wait_until_won().locator(".primary:visible")).to_have_text(["New game"])
    game = on_the_server(table)
    assert (game["status"], game["score"]) == ("won", 1300 - len(line))


def test_dead_ends_are_still_told_once_an_upgrade_has_removed_the_workers_file(visit):
    table = visit("/deal/2/2")
    table.page.context.route("**/outlook.worker*", lambda route: route.fulfill(status=404))
    with table.page.context.expect_event("response", lambda answer: answer.status == 404):
        table.play(TO_A_WIDE_DEAD_END.split())
    expect(table.message).to_contain_text("Dead end")
