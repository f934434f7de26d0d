from playwright.sync_api import expect

from tests.browser.table import PATIENCE_MS, Table
from tests.support.fatal_move import AT, FATAL, LINE, NUMBER, SUITS


def test_the_review_names_the_fatal_move_and_a_retry_wins_with_no_record_changed(site, page):
    api = site.guest()
    cookies = api.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in cookies])
    game = api.post("/games", json={"kind": "numbered", "suits": SUITS, "number": NUMBER}).json()[
        "id"
    ]
    api.post(f"/games/{game}/moves", json={"after": 0, "moves": [*map(str, LINE[:AT])]})

    table = Table(page).open(f"{site.url}/games/{game}")
    table.play([FATAL])
    table.wait_until_saved()
    api.post(f"/games/{game}/resign")
    records = api.get("/me/stats").json()

    page.goto(f"{site.url}/games/{game}/review")
    finding = page.get_by_role("heading", name=f"Move {AT + 1} lost the game")
    expect(finding).to_be_visible(timeout=2 * PATIENCE_MS)
    expect(page.locator("#played")).to_contain_text("(column 7 to 6)")
    page.get_by_role("button", name="The move played").click()
    expect(page.locator("#caption")).to_contain_text(f"{AT} of {AT + 1} moves played. Winnable")
    page.get_by_role("button", name="Next move").click()
    expect(page.locator("#caption")).to_contain_text("Lost.")
    page.get_by_role("button", name="A move that wins").click()

    page.get_by_role("button", name="Try again from here").click()
    table.wait_until_ready()
    assert table.game_id != game
    table.play(LINE[AT:])
    table.wait_until_won()
    assert api.get("/me/stats").json() == records
    assert sum(record["played"] for record in records["records"]) == 1
