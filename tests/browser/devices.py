"""Browsers of several shapes at the table of the shared site, and lines to play in them."""

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 844, "height": 390}}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}

# Its front cards are 8H JS 3S QH TS 7H 6S 7H 4H KS.
KNOWN_DEAL = "/deal/2/1"
# Empties column 7 of that deal, and leaves KS QS JS TS 9S 8H 7H on column 10 and TS on column 4.
TO_A_GAP = "5-2 5-2 7-6 8-1 2-8x3 2-9 8-10x4 7-10 2-7 7-4x2 8-10 7-8 7-6"

API = "**/api/v1/**"
_SEND_NOTHING_ON_CLOSING = """addEventListener(
  "beforeunload", () => (window.fetch = () => Promise.reject(new TypeError())))"""


def cut(page, url=API):
    """Fails these requests until `unroute`. Playwright can't intercept those of a closing page."""
    page.route(url, lambda route: route.abort())
    page.add_init_script(_SEND_NOTHING_ON_CLOSING)
    page.evaluate(_SEND_NOTHING_ON_CLOSING)


def on_the_server(table, route=""):
    """The table's game, as the API has it."""
    return table.page.request.get(f"/api/v1/games/{table.game_id}{route}").json()


def stored_moves(table):
    table.wait_until_saved()
    return on_the_server(table, "/history")["moves"]
