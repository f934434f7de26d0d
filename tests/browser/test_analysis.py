import re

from playwright.sync_api import expect

from game.engine.history import History, replay
from game.engine.moves import DEAL
from game.engine.notation import parse_solution
from game.engine.view import view
from game.solver.advice import Situation
from game.solver.weighing import weigh
from tests.browser.axe import violations
from tests.browser.devices import KNOWN_DEAL, PHONE
from tests.browser.table import PATIENCE_MS, Table, send_from
from tests.support.blunder import CARDS, game_with_a_blunder

RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
SUITS = {"S": "spades", "H": "hearts"}
OPENING = "5:8H/5:JS/5:3S/5:QH/4:TS/4:7H/4:6S/4:7H/4:4H/4:KS_2_5"


def key_in(table, card):
    for name in (RANKS.get(card.rank, str(card.rank)), SUITS[card.suit]):
        table.button(name).tap()


def test_a_blunder_is_named_first_and_its_better_line_is_watched_and_then_found(visit):
    at, moves = game_with_a_blunder()
    table = visit()
    page, game = table.page, table.game_id
    table.wait_until_saved()
    send_from(page, game, "moves", [{"after": 0, "moves": [*map(str, moves)]}])
    send_from(page, game, "resign")
    page.goto(f"/games/{game}/review")
    first = page.locator("#costliest li").first
    expect(first).to_contain_text(f"Move {at + 1}Mistake", timeout=2 * PATIENCE_MS)
    expect(first).to_contain_text("It deals while a card can still be turned.")
    assert violations(page) == {}

    first.get_by_role("link", name="Watch the better line").click()
    better = weigh(Situation(view(replay(CARDS, moves[:at]).position), 2, False), [DEAL]).best
    expect(table.message).to_contain_text("That is the end of the better plan.")
    expect(page.locator("#chance[aria-busy=false]")).to_have_text(re.compile(r"\d+%"))
    assert violations(page) == {}

    page.go_back()
    page.get_by_role("link", name="Learn from your mistakes").click()
    expect(page.locator("#task")).to_contain_text("Find a better way")
    expect(table.button("Skip")).to_be_visible()
    page.keyboard.press("d")
    expect(table.message).to_contain_text("and there is a way to")
    page.reload()
    table.button("Try again").click()
    expect(page.locator("#task")).to_be_visible()
    expect(table.button("Answer")).to_be_visible()
    for move in better:
        table.move_by_drag(move)
    expect(table.message).to_contain_text("Solved")


def test_a_position_is_tapped_in_on_a_phone_and_played_through_three_turned_cards(browse):
    table, history, taps = Table(browse(PHONE)), History(CARDS), []
    page = table.page
    page.expose_function("countTap", lambda: taps.append(1))
    page.add_init_script("addEventListener('pointerdown', () => countTap(), true)")
    page.goto("/analysis")
    page.get_by_label("2 suits").tap()
    for at, column in enumerate(history.position.columns):
        if at == 5:
            page.reload()
            page.locator("#setup-columns button").nth(at).tap()
        key_in(table, column.up[-1])
        table.button("Next column").tap()
    assert violations(page) == {}
    with page.expect_response(
        lambda each: each.url.endswith("/advice") and each.status == 200
    ) as got:
        table.button("Analyse").tap()
    assert 30 < len(taps) < 60
    assert page.url.endswith(OPENING)

    for _ in range(3):
        plan = got.value.json()["plans"][0]
        expect(table.message).to_contain_text(plan["steps"][0]["words"])
        for move in parse_solution(plan["moves"]):
            table.button("Move").tap()
            history.push(move)
        expect(table.message).to_have_text(f"Which card shows in column {move.source + 1}?")
        with page.expect_response(lambda each: "/advice" in each.url and each.status == 200) as got:
            key_in(table, history.position.columns[move.source].up[-1])
    assert history.position.face_down == 41
    columns = table.read_columns()
    page.reload()
    expect(table.button("Why?")).to_be_visible()
    assert table.read_columns() == columns

    table.button("Deal").tap()
    row = history.position.stock[:10]
    for card in (row[1], *row[1:]):
        key_in(table, card)
    table.button("Undo").tap()
    page.reload()
    page.locator(".entered button").first.tap()
    for column, card in ((1, row[0]), (10, row[9])):
        expect(table.message).to_have_text(f"Which card shows in column {column}?")
        key_in(table, card)
    expect(table.button("Why?")).to_be_visible()


def test_an_impossible_link_and_ones_own_game_are_refused_in_words(visit):
    table = visit(KNOWN_DEAL)
    table.wait_until_saved()
    table.page.goto(f"/analysis#{OPENING}")
    expect(table.message).to_contain_text("in one of your open games")
    table.page.goto(f"/analysis#{'4:AS/' * 9}4:KS_1_5")
    expect(table.page.get_by_role("alert")).to_contain_text("The A♠ appears 9 times")


def test_the_coach_shows_its_plans_end_steps_through_it_and_weighs_another_move(visit):
    table = visit()
    table.ask_for("Ask the coach")
    table.button("How about…").click()
    table.page.keyboard.press("d")
    expect(table.message).to_contain_text("It deals while a card can still be turned.")
    table.expect_moves(0)
    table.button("Back to the plan").click()
    table.button("How about…").click()
    table.button("Dismiss the message").click()
    table.page.keyboard.press("d")
    table.expect_moves(1)
    table.ask_for("Ask the coach")
    expect(table.button("Why?")).to_be_visible()
    while not table.button("Its end").is_visible():
        table.button("Move").click()
        table.ask_for("Ask the coach")
        expect(table.button("Why?")).to_be_visible()
    made, columns = int(table.page.locator("#moves").text_content()), table.read_columns()
    table.button("Its end").click()
    expect(table.page.locator(".card.awaited")).to_have_count(1)
    table.button("Back to the plan").click()
    assert table.read_columns() == columns
    table.button("Move").click()
    expect(table.message).to_contain_text("Move 2 of")
    table.expect_moves(made + 1)
