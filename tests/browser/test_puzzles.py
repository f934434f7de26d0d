import re

from playwright.sync_api import expect

from game.engine.goals import Goal
from game.engine.history import positions_along
from game.engine.moves import DEAL
from game.engine.notation import parse_solution
from game.engine.rules import legal_moves
from game.puzzles import catalogue
from game.puzzles.lessons import RULES
from tests.browser.axe import violations
from tests.browser.devices import PHONE, on_the_server
from tests.browser.people import check
from tests.browser.table import Table

# A wrong try is among them.
LINES = {
    "move": "4-7",
    "any-suit": "2-3 2-5",
    "runs": "6-4x3",
    "gaps": "1-4 3-4",
    "deal": "1-4 D",
    "win": "7-5x4 3-5x4",
}


def tap_out(table, line):
    for move in parse_solution(" ".join(map(str, line))):
        table.move_by_tap(move)


def shown_puzzle(table):
    expect(table.page).to_have_url(re.compile(r"/puzzles/\d+$"))
    return catalogue.puzzle(int(table.page.url.rsplit("/", 1)[1]))


def wrong_line(task):
    """Goes wrong at once, and on until the try ends."""
    lines = [[]]
    for line in lines:
        position = positions_along(task.start, line)[-1]
        if len(line) == task.moves or position.face_down < task.start.face_down:
            if not task.is_solved_by(line):
                return line
        elif not task.is_solved_by(line):
            lines += [[*line, move] for move in legal_moves(position) if move is not DEAL]
    raise AssertionError("Every line solves it.")


def test_a_newcomer_learns_the_rules_and_solves_one_puzzle_and_fails_another(visit):
    table = visit("/", PHONE)
    page, taps = table.page, []
    assert (on_the_server(table)["suits"], on_the_server(table)["grade"]) == (1, "easy")
    page.expose_function("countTap", lambda: taps.append(1))
    page.add_init_script("addEventListener('pointerdown', () => countTap(), true)")
    table.button("Teach me").tap()
    for slug, line in LINES.items():
        expect(page.locator("#task")).to_have_text(str(RULES[slug].teaching))
        if slug == "gaps":
            tap_out(table, line.split()[:1])
            expect(table.message).to_contain_text("taken back. That move turns no card.")
            line = line.split()[1]
        tap_out(table, line.split())
        expect(table.message).to_contain_text(str(RULES[slug].moral))
        if slug != "win":
            table.button("Next lesson").tap()
    assert 20 < len(taps) + 1 < 60
    assert violations(page) == {}

    page.goto("/puzzles/next")
    solved = shown_puzzle(table)
    tap_out(table, solved.solution)
    expect(table.message).to_contain_text("Solved.")
    expect(page.locator("#task")).to_contain_text(re.compile(r"rating is now [\d,]+ \(\+"))
    first = page.url
    table.button("Next puzzle").tap()
    expect(page).not_to_have_url(first)
    failed = shown_puzzle(table)
    tap_out(table, wrong_line(failed.task))
    expect(table.message).to_contain_text("It went wrong at move")
    expect(page.locator("#task")).to_contain_text(re.compile(r"rating is now [\d,]+ \(-"))
    assert violations(page) == {}
    table.button("Show the answer").tap()
    expect(table.message).to_contain_text(f"The idea: {failed.idea.label}.")
    expect(page.locator("#moves-left")).to_have_text("0")

    page.get_by_role("link", name="Puzzles").tap()
    check(page, "Puzzles")
    expect(page.locator(".stats")).to_contain_text(re.compile(r"Solved\s*1\s*Tried\s*2"))
    page.goto("/lessons")
    check(page, "Learn on the table")
    expect(page.get_by_text("Finished")).to_have_count(len(RULES))


def test_a_reload_takes_no_move_back_and_a_try_made_offline_is_sent_later(browse):
    number, puzzle = next(
        (number, puzzle)
        for number in range(1, 100)
        if (puzzle := catalogue.puzzle(number)).moves == 3 and puzzle.goal is Goal.TURN_CARD
    )
    table = Table(browse(service_workers="allow"))
    page = table.page
    page.goto(f"/puzzles/{number}")
    expect(page.locator("#task")).to_have_text("Turn a card in 3 moves.")
    table.move_by_keys(puzzle.solution[0])
    page.keyboard.press("z")
    expect(table.message).to_have_text("A first try has no undo.")
    page.evaluate("""async () => {
      while (!(await caches.match("/puzzles/offline", { ignoreVary: true })))
        await new Promise((resolve) => setTimeout(resolve, 50));
    }""")
    page.context.set_offline(True)
    page.reload()
    expect(page.locator("#moves-left")).to_have_text("2")
    for move in puzzle.solution[1:]:
        table.move_by_tree(move)
    expect(page.locator("#task")).to_contain_text("kept here until there is a network")
    page.goto("/lessons/runs")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Move a run")
    with page.expect_response(lambda answer: answer.url.endswith("/tries") and answer.ok) as sent:
        page.context.set_offline(False)
    assert sent.value.json()["solved"]


def test_a_try_that_had_to_wait_gives_the_rating_once_it_is_sent(browse):
    table = Table(browse())
    table.page.route("**/tries", lambda route: route.abort())
    table.page.goto("/puzzles/1")
    expect(table.page.locator("#task")).to_contain_text("moves.")
    for move in catalogue.puzzle(1).solution:
        table.move_by_tree(move)
    expect(table.page.locator("#task")).to_contain_text("kept here until there is a network")
    table.page.unroute("**/tries")
    expect(table.page.locator("#task")).to_contain_text("Your rating is now")


def test_a_refused_try_gives_the_reason(browse):
    table = Table(browse())
    refusal = {"code": "no_such_puzzle", "detail": "There is no such puzzle."}
    table.page.route("**/tries", lambda route: route.fulfill(status=404, json=refusal))
    table.page.goto("/puzzles/1")
    expect(table.page.locator("#task")).to_contain_text("moves.")
    for move in catalogue.puzzle(1).solution:
        table.move_by_tree(move)
    expect(table.page.locator("#task")).to_contain_text(refusal["detail"])


def test_the_table_loads_none_of_the_puzzles_code(browse):
    page, fetched = browse(), []
    page.on("request", lambda request: fetched.append(request.url))
    Table(page).open("/")
    assert [url for url in fetched if "/assets/table-" in url]
    assert [url for url in fetched if "puzzles" in url or "slip" in url] == []
