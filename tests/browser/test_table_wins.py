"""A whole game of a secret deal, in each of the ways to play."""

from playwright.sync_api import expect

from game.engine.history import History
from game.engine.moves import DEAL
from game.engine.notation import parse_deal, parse_move
from tests.browser.devices import DESKTOP, PHONE, on_the_server
from tests.browser.table import Fingers
from tests.support.front_end import browser_rules
from tests.support.zones import noon_zone

CARDS = "SELECT cards FROM deals_deal d JOIN play_game g ON g.deal_id = d.id WHERE g.id = %s"


def assert_won(table, line):
    dialog = table.wait_until_won()
    expect(dialog).to_contain_text(f"Score{1300 - len(line)}")
    assert on_the_server(table)["status"] == "won"
    assert on_the_server(table, "/history")["moves"] == line


def test_taps_win_on_a_phone(site, visit):
    table = visit("/", PHONE, reduced_motion="no-preference")
    line = site.solution(table.game_id)
    table.play(line, by="tap")
    assert_won(table, line)


def test_one_tap_or_one_drag_a_move_wins_on_a_phone(site, visit):
    table = visit("/", PHONE)
    table.choose("A tap", "Moves")
    touch, line = Fingers(table.page), site.solution(table.game_id)
    with browser_rules() as ask:
        taps = ask(ask="taps", cards=site.sql(CARDS, table.game_id)[0][0].split(), moves=line)
    for count, (move, tapped) in enumerate(zip(map(parse_move, line), taps, strict=True), 1):
        if move is DEAL:
            table.play([move], by="tap")
        elif tapped == str(move):
            with table.deliberately(move.source):
                table.tap(move.source, move.count)
        else:
            touch.drag(table.point(move.source, move.count), table.point(move.target))
        table.expect_moves(count)
    assert_won(table, line)
    assert sum(map(str.__eq__, line, taps)) > len(line) / 2


def test_drags_win_on_a_desktop(site, visit):
    table = visit("/", DESKTOP)
    line = site.solution(table.game_id)
    table.play(line, by="drag")
    assert_won(table, line)


def test_keys_alone_win_the_daily_and_start_the_next_game(site, visit):
    table = visit("/daily/play", PHONE, timezone_id=noon_zone())
    daily, line = table.game_id, site.solution(table.game_id)
    table.play(line, by="keys")
    assert_won(table, line)
    expect(table.page.locator("#streak")).to_have_text("1-day streak")
    expect(table.button("Share")).to_be_focused()

    table.page.keyboard.press("Escape")
    table.page.keyboard.press("n")
    expect(table.button("Play")).to_be_focused()
    table.page.keyboard.press("Enter")
    expect(table.root).not_to_have_attribute("data-game", daily)


def spoken(column):
    down = [f"{len(column.down)} face down"] if column.down else []
    return ", ".join(down + [card.name for card in column.up]) or "empty"


def test_the_accessibility_tree_is_enough_to_win(site, visit):
    table = visit("/", PHONE)
    line = site.solution(table.game_id)
    history = History(parse_deal(site.sql(CARDS, table.game_id)[0][0]))
    for move in line[:-1]:
        table.play([move], by="tree")
        history.push(parse_move(move))
        for column in history.steps[-1].turned:
            turned = history.position.columns[column].up[-1].name
            expect(table.log).to_contain_text(f"Column {column + 1} shows {turned}.")
        # The log may have said the same of an earlier card.
        expect(table.page.get_by_role("button", name="still turning")).to_have_count(0)
        assert table.read_columns() == [spoken(column) for column in history.position.columns]
    table.play(line[-1:], by="tree")
    assert_won(table, line)
