"""Closing the tab, losing the network and playing on two devices."""

from playwright.sync_api import expect

from game.numbered import numbered_deal
from tests.browser.devices import KNOWN_DEAL, PHONE, cut, on_the_server, stored_moves

MOVES = "**/moves*"


def second_device(visit, table, path="/play"):
    table.wait_until_saved()
    return visit(path, storage_state={"cookies": table.page.context.cookies()})


def test_unsent_moves_survive_a_reload_and_go_out_in_order(visit):
    table = visit("/play")
    table.play(["D"])
    table.wait_until_saved()
    cut(table.page, MOVES)
    table.play(["U", "D", "U"])
    expect(table.page.get_by_role("status")).to_contain_text("3 moves are kept here")

    table.page.reload()
    table.wait_until_ready().expect_moves(4)
    assert on_the_server(table)["moves"] == 1
    table.page.unroute(MOVES)

    assert stored_moves(table) == ["D", "U", "D", "U"]
    expect(table.page.get_by_role("status")).to_be_empty()
    expect(table.button("Redo")).to_be_enabled()


def test_a_move_whose_answer_was_lost_counts_once(visit):
    table = visit("/play")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    table.page.route(MOVES, lose_the_answer, times=1)
    table.play(["D"])
    assert stored_moves(table) == ["D"]
    expect(table.page.locator(".card.awaited")).to_have_count(0)


def test_a_device_that_fell_behind_keeps_its_line_and_says_so(visit):
    first = visit()
    first.play(["5-2"])
    second = second_device(visit, first)
    assert second.game_id == first.game_id

    first.page.route(MOVES, lambda route: route.abort())
    first.play(["7-6", "D"])
    second.play(["U", "8-1"])
    second.wait_until_saved()
    first.page.unroute(MOVES)

    expect(first.message).to_contain_text("Your moves here are kept as a game of their own")
    assert stored_moves(first) == ["5-2", "7-6", "D"]
    first.open(f"/games/{second.game_id}")
    assert first.read_columns() == second.read_columns()
    first.play(["U"])
    assert stored_moves(first) == ["5-2", "U", "8-1", "U"]


def test_an_offline_win_is_uploaded_later_and_sets_no_time(visit):
    table = visit("/play", PHONE, service_workers="allow")
    page, line = table.page, [str(move) for move in numbered_deal(1, 7).solution]
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.context.set_offline(True)

    table.open("/deal/1/7").play(line)
    expect(page.get_by_role("dialog", name="You won")).to_contain_text("This win is kept here")
    won = table.game_id
    # Another game takes its place on the table, and the tab closes, before the network is back.
    table.open(KNOWN_DEAL).play(["5-2"])
    page.goto("about:blank")
    page.context.set_offline(False)

    assert stored_moves(table.open("/play")) == ["5-2"]
    history = page.request.get(f"/api/v1/games/{won}/history").json()
    assert (history["game"]["status"], history["moves"]) == ("won", line)
    records = page.request.get("/api/v1/me/stats").json()["records"]
    [record] = [record for record in records if record["won"]]
    assert (record["best_score"], record["best_seconds"]) == (1300 - len(line), None)


def test_pausing_hides_the_cards_and_stops_the_server_clock(visit):
    table = visit()
    table.play(["5-2"])
    with table.page.expect_response("**/pause"):
        table.more("Pause")
    expect(table.page.locator(".card:visible")).to_have_count(0)
    assert on_the_server(table)["paused"]
    table.page.keyboard.press("d")
    with table.page.expect_response("**/resume"):
        table.button("Resume").click()
    assert stored_moves(table) == ["5-2"]
    assert not on_the_server(table)["paused"]


def test_settings_follow_the_account(visit):
    first = visit()
    expect(first.page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    with first.page.expect_response(
        lambda answer: '"sound":"on"' in (answer.request.post_data or "")
    ):
        first.more("Sound")
    second = second_device(visit, first)
    expect(second.page.locator("#sound")).to_have_attribute("aria-pressed", "true")


def test_another_game_of_the_kind_asks_before_it_resigns_the_open_one(visit):
    table = visit("/play")
    game = table.game_id
    table.play(["D"])
    for answer in ("Keep it and play on", "Resign it and start this one"):
        assert on_the_server(table)["status"] == "playing"
        table.button("New").click()
        table.button("Play").click()
        table.button(answer).click()
    expect(table.root).not_to_have_attribute("data-game", game)
    assert table.page.request.get(f"/api/v1/games/{game}").json()["status"] == "resigned"


def test_an_empty_pool_is_explained_and_waited_out(visit):
    table = visit()
    not_ready = {"code": "deal_not_ready", "detail": "Not yet."}
    table.wait_until_saved()
    table.page.route("**/api/v1/games", lambda route: route.fulfill(status=503, json=not_ready))
    table.button("New").click()
    table.button("Play").click()
    expect(table.message).to_contain_text("making sure that the next deal can be won")
    table.page.unroute("**/api/v1/games")
    expect(table.root).to_have_attribute("data-kind", "random")
