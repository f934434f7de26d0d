"""A guest's browser, left with work that it had no network to send."""

import json

from playwright.sync_api import expect, sync_playwright

from game.engine.notation import parse_move
from tests.browser.table import Table
from tests.support.servers import chromium

SOLVED, UNDER_WAY = 1, 2
LESSON, LESSONS_ANSWER = "move", "4-7"


def puzzle(site, number):
    return json.loads(site.spider("puzzle", f"--number={number}", "--solution"))


def leave_work_unsent(site):
    """Moves in two games, a preference, a puzzle, a lesson, and a try that is under way."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        context = browser.new_context(base_url=site.url, service_workers="block")
        table = Table(context.new_page()).open("/")
        table.play(["D"])
        table.wait_until_saved()

        def refuse_writes(route):
            route.continue_() if route.request.method == "GET" else route.abort()

        context.route("**/api/**", refuse_writes)
        table.play(["U", "D", "U"])
        moves = {table.game_id: ["D", "U", "D", "U"]}
        line = site.spider("deal", "--suits=1", "--number=7", "--solution")
        opening = line.partition("|")[2].split()[:5]
        table.open("/deal/1/7").play(opening)
        moves[table.game_id] = opening
        table.more("Sound")
        puzzles = _try_puzzles(site, table)
        state = context.storage_state()
    return {
        "cookies": {cookie["name"]: cookie["value"] for cookie in state["cookies"]},
        "local_storage": state["origins"][0]["localStorage"],
        "moves": moves,
        "preferences": {"sound": "on"},
        "puzzles": puzzles,
    }


def _try_puzzles(site, table):
    page = table.page

    def play(address, moves):
        page.goto(address)
        expect(table.column_button(0)).to_be_attached()
        for move in moves:
            table.move_by_tree(parse_move(move))

    answer, begun = (puzzle(site, number)["solution"].split() for number in (SOLVED, UNDER_WAY))
    play(f"/lessons/{LESSON}", [LESSONS_ANSWER])
    page.wait_for_function(f"JSON.stringify(localStorage).includes('/lessons/{LESSON}/tries')")
    play(f"/puzzles/{SOLVED}", answer)
    expect(page.locator("#task")).to_contain_text("kept here until there is a network")
    play(f"/puzzles/{UNDER_WAY}", begun[:1])
    expect(page.locator("#moves-left")).to_have_text(str(len(begun) - 1))
    return {"solved": SOLVED, "lesson": LESSON, "under_way": UNDER_WAY, "left": len(begun) - 1}
