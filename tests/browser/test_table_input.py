"""Taps, drags and keys, and what the table says about them."""

import time
from collections import Counter

import pytest
from playwright.sync_api import expect

from game.engine.cards import pack
from game.engine.history import History
from game.engine.moves import DEAL
from game.engine.rules import legal_moves
from game.numbered import numbered_deal
from tests.browser.devices import (
    KNOWN_DEAL,
    PHONE,
    PHONE_ON_ITS_SIDE,
    TO_A_GAP,
    on_the_server,
    stored_moves,
)
from tests.browser.table import IDLE_KEY, Fingers, holding_back, middle


def frames(table):
    classes = table.page.locator(".frame").evaluate_all("(all) => all.map((f) => f.classList[1])")
    return {column + 1: fit for column, fit in enumerate(classes) if fit}


def test_a_tap_frames_the_takers_and_a_double_tap_picks_the_best(visit):
    table = visit()
    table.play(TO_A_GAP.split())
    table.tap(0, count=2)
    assert frames(table) == {7: "empty", 8: "same-suit"}
    table.page.keyboard.press("Escape")
    assert frames(table) == {}

    table.page.mouse.dblclick(*table.point(9, count=2))
    table.expect_moves(14)
    assert stored_moves(table)[-1] == "10-8x2"


def test_refusals_name_the_cards_and_cost_nothing(visit):
    table = visit()
    table.page.keyboard.type("13")
    expect(table.message).to_contain_text("go on the 3 of spades: it needs any 9.")
    expect(table.log).to_contain_text("it needs any 9")
    table.play(TO_A_GAP.split())
    table.page.keyboard.press("Space")
    expect(table.message).to_contain_text("Column 7 is empty.")
    table.tap(3, count=4)
    expect(table.message).to_contain_text("face down")
    assert stored_moves(table) == TO_A_GAP.split()


def test_a_mixed_sequence_crosses_in_one_gesture_and_redo_follows_undo(visit):
    table = visit(reduced_motion="no-preference")
    table.play(TO_A_GAP.split())
    table.drag(table.point(9, count=3), table.point(3))
    # Typed while the cards are still in the air.
    table.type("zzy")
    table.expect_moves(19)
    assert stored_moves(table)[13:] == ["10-7x2", "10-4", "7-4x2", "U", "U", "10-4"]


def test_keys_typed_ahead_of_the_server_wait_for_the_faces(visit):
    table = visit("/")
    with holding_back(table.page, "**/moves*"):
        table.type("ddz")
        table.expect_moves(1)
        expect(table.page.locator(".card.awaited")).to_have_count(10)
    table.expect_moves(3)
    assert stored_moves(table) == ["D", "D", "U"]


def test_keys_stay_quiet_in_a_field(visit):
    table = visit()
    table.page.keyboard.press("n")
    table.page.get_by_label("Numbered").check()
    number = table.page.get_by_label("Number, from")
    number.clear()
    number.press_sequentially("52d")
    table.expect_moves(0)
    number.press("Enter")
    expect(table.page.get_by_role("heading", level=1)).to_contain_text("Deal 52")
    table.page.keyboard.press("?")
    expect(table.page.get_by_role("dialog", name="Keys")).to_be_visible()


def test_a_near_miss_lands_and_a_wild_drop_goes_back(visit):
    table = visit()
    (x, y), (next_x, _) = table.point(1), table.point(2)
    table.drag(table.point(4), (x + (next_x - x) * 0.7, y + 400))
    table.drag(table.point(0), (1439, 5))
    expect(table.message).to_contain_text("go on the king of spades")
    assert stored_moves(table) == ["5-2"]


def test_a_second_finger_a_cancel_and_a_rotation_lose_no_card(visit):
    table = visit(device=PHONE)
    page, touch = table.page, Fingers(table.page)
    carried, before = page.locator(".card.carried"), table.read_columns()
    ten, jack, eight = table.point(4), table.point(1), table.point(0)
    below = (ten[0], ten[1] + 200)

    def start_dragging():
        touch("Start", first=ten)
        touch("Move", first=below)
        expect(carried).to_have_count(1)

    start_dragging()
    touch("Cancel")
    expect(carried).to_have_count(0)
    start_dragging()
    page.set_viewport_size(PHONE_ON_ITS_SIDE["viewport"])
    expect(carried).to_have_count(0)
    touch("End")
    page.set_viewport_size(PHONE["viewport"])
    expect(page.locator(".board.compact")).to_have_count(1)
    assert table.read_columns() == before
    assert table.point(4) == ten

    start_dragging()
    touch("Start", first=below, second=eight)
    touch("Move", first=below, second=(300, 700))
    touch("End", second=(300, 700))
    expect(carried).to_have_attribute("data-card", "TS")
    touch("Move", first=jack)
    touch("End")
    table.expect_moves(1)
    assert stored_moves(table) == ["5-2"]
    assert page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def tall_column_game():
    """A deal, and the moves that pile 35 cards on its first column. They end KS QS JS TS."""
    piles = [list(range(column, 54, 10)) for column in range(10)]
    faces, moves = {50: "KS", 73: "QH"}, []
    mixed = [rank + "HS"[index % 2] for index, rank in enumerate("QJT98765432A")]
    for row, cards in enumerate([mixed, mixed, ["QS", "JS", "TS"]]):
        if row:
            moves.append("D")
            for column, pile in enumerate(piles):
                pile.append(44 + 10 * row + column)
            faces[piles[0][-1]] = "KS"
        for index, card in enumerate(cards):
            faces[piles[1 + index % 9].pop()] = card
            moves.append(f"{2 + index % 9}-1")
    spare = (Counter(map(str, pack(2))) - Counter(faces.values())).elements()
    return " ".join(faces.get(place) or next(spare) for place in range(104)), moves


def test_a_35_card_column_stays_readable_and_reachable_on_a_low_screen(site, visit):
    table = visit(device=PHONE_ON_ITS_SIDE)
    table.wait_until_saved()
    cards, moves = tall_column_game()
    game = site.python(
        "import json; from game.play.services.lifecycle import open_game;"
        f"player = Game.objects.get(pk='{table.game_id}').player;"
        f"deal = Deal.objects.create(suits=2, cards='{cards}');"
        "print(json.dumps(str(open_game(player, 'practice', deal, False).pk)))"
    )
    table.open(f"/games/{game}").play(moves)

    ranks = table.page.locator('[data-pile="column-1"]:not(.down) .rank').evaluate_all(
        """(ranks) => ranks.map((rank) => [
            rank.parentNode.getBoundingClientRect().top, parseFloat(getComputedStyle(rank).fontSize)
        ]).sort((a, b) => a[0] - b[0])"""
    )
    assert len(ranks) == 30
    for (top, size), (next_top, _) in zip(ranks, [*ranks[1:], (390, 0)], strict=True):
        # A capital is 0.71 of the font's size.
        assert 11 <= size <= (next_top - top) / 0.8
    assert table.page.evaluate("document.documentElement.scrollHeight") == 390

    # The finger means the jack but meets the queen, and the jack still goes where it fits.
    table.tap(0, count=3)
    table.tap(9)
    table.expect_moves(len(moves) + 1)
    assert stored_moves(table)[-1] == "1-10x2"


@pytest.mark.parametrize("hand", ["Right", "Left"])
def test_the_stock_lies_under_the_chosen_hand(visit, hand):
    table = visit(device=PHONE)
    table.choose("Hand", hand)
    stock = table.page.get_by_role("button", name="Stock: 5 deals left").bounding_box()
    assert (stock["x"] > 195) == (hand == "Right")
    table.page.touchscreen.tap(stock["x"] + 20, stock["y"] + 20)
    assert stored_moves(table) == ["D"]


def test_unseen_cards_are_counted_by_rank_and_suit(visit):
    table = visit()
    table.more("Unseen cards")
    hearts = table.page.get_by_role("row", name="hearts").get_by_role("cell")
    expect(hearts).to_have_text(list("4443442344434"))

    panel = table.page.get_by_role("region", name="Unseen").bounding_box()
    cards = table.page.get_by_role("region", name="Cards").bounding_box()
    assert cards["x"] + cards["width"] <= panel["x"]
    table.play(["D"])
    expect(hearts).not_to_have_text(list("4443442344434"))


def test_the_first_game_offers_one_tap_and_a_second_tap_moves_nothing(visit):
    table = visit(device=PHONE)
    table.button("Use one tap").tap()
    touch = Fingers(table.page)
    table.play(["5-2", "5-2"])
    touch.double_tap(table.point(6))
    table.expect_moves(3)
    expect(table.message).to_be_hidden()
    expect(table.page.locator(".card.held")).to_have_count(0)
    touch.drag(table.point(7), table.point(0))
    table.expect_moves(4)
    assert stored_moves(table)[2:] == ["7-6", "8-1"]


def test_a_double_tap_on_the_stock_and_taps_at_a_hanging_network_deal_once(visit):
    table = visit("/", PHONE)
    with holding_back(table.page, "**/moves*"):
        stock = middle(table.page.get_by_role("button", name="Stock:").bounding_box())
        table.page.touchscreen.tap(*stock)
        table.expect_moves(1)
        expect(table.page.get_by_role("status")).to_contain_text("Waiting for the network")
        table.button("Deal").tap()
        expect(table.message).to_contain_text("still on its way")
    assert stored_moves(table) == ["D"]

    table.open(KNOWN_DEAL)
    Fingers(table.page).double_tap(stock)
    table.play(["U"])
    assert stored_moves(table) == ["D", "U"]


def test_hint_first_lights_every_legal_move_and_marks_nothing(visit):
    table = visit()
    table.button("Hint").click()
    expect(table.message).to_contain_text("That was free. With more help")
    offers = table.message.get_by_role("button")
    expect(offers).to_have_text(["Ask the coach", "Show the winning move"])
    legal = [move for move in legal_moves(History(numbered_deal(2, 1)[0]).position) if move != DEAL]
    targets = {move.source: [] for move in legal}
    for move in sorted(legal):
        targets[move.source].append(str(move.target + 1))
    expect(table.page.locator(".routes span")).to_have_text(list(map(", ".join, targets.values())))
    expect(table.page.locator(".card.hinted")).to_have_count(len(targets))
    expect(table.log).to_contain_text("The 10 of spades can go from column 5 to column 2.")
    table.play(["5-2"])
    expect(table.page.locator(".card.hinted")).to_have_count(0)
    table.wait_until_saved()
    assert not on_the_server(table)["hinted"]


def test_keys_work_on_a_russian_layout_and_f2_starts_a_game(visit):
    table = visit()
    devtools = table.page.context.new_cdp_session(table.page)
    control = 2
    for key, code, modifiers in [("в", "KeyD", 0), ("я", "KeyZ", control), (";", "KeyZ", 0)]:
        event = {"type": "rawKeyDown", "key": key, "code": code, "modifiers": modifiers}
        devtools.send("Input.dispatchKeyEvent", event)
    table.page.keyboard.press("F2")
    expect(table.page.get_by_role("dialog", name="New game")).to_be_visible()
    expect(table.log).not_to_contain_text("nothing to undo")
    assert stored_moves(table) == ["D", "U"]


def test_a_pinch_zooms_and_moves_no_card(visit):
    table = visit(device=PHONE)
    touch, (x, y) = Fingers(table.page), table.point(4)
    touch("Start", first=(x, y), second=(x + 40, y))
    for spread in range(10, 120, 10):
        touch("Move", first=(x - spread, y), second=(x + 40 + spread, y))
    touch("End")
    expect(table.page.locator(".surface.zoomed")).to_have_count(1)
    assert stored_moves(table) == []


def bounce(table, key, code, gap, **more):
    """The strokes are stamped `gap` seconds apart, however slow the machine is."""
    table.page.keyboard.press(IDLE_KEY)
    devtools, now = table.page.context.new_cdp_session(table.page), time.time()
    for at in (now - gap, now):
        for kind in ("keyDown", "keyUp"):
            event = {"type": kind, "key": key, "code": code, "timestamp": at, **more}
            devtools.send("Input.dispatchKeyEvent", event)


def test_a_key_that_bounces_acts_once_and_one_pressed_twice_acts_twice(visit):
    table = visit()
    table.page.keyboard.press("5")
    bounce(table, "2", "Digit2", 0.09)
    expect(table.page.locator(".card.held")).to_have_count(0)
    bounce(table, "d", "KeyD", 0.09)
    bounce(table, " ", "Space", 0.4)
    bounce(table, "z", "KeyZ", 0.09)
    bounce(table, "y", "KeyY", 0.09)
    table.button("Deal").focus()
    bounce(table, "Enter", "Enter", 0.4, text="\r")
    bounce(table, "z", "KeyZ", 0.2)
    table.expect_moves(8)
    assert stored_moves(table) == ["5-2", "D", "D", "U", "D", "D", "U", "U"]


def test_a_double_tap_on_a_button_acts_once(visit):
    table = visit(device=PHONE)
    touch = Fingers(table.page)
    table.play(["5-2"])
    # The second tap falls on the dialog that the first has opened.
    touch.double_tap(middle(table.button("More").bounding_box()))
    expect(table.page.get_by_role("dialog", name="More")).to_be_visible()
    table.page.keyboard.press("Escape")

    table.button("Hint").click()
    # By key, since Move appears in this button's place, and a tap so soon would be a repeat.
    table.button("Ask the coach").press("Enter")
    touch.double_tap(middle(table.button("Move").bounding_box()))
    table.expect_moves(2)
    assert len(stored_moves(table)) == 2
    expect(table.page.locator(".card.held")).to_have_count(0)
