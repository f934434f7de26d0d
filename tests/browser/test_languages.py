import re

import pytest
from django.utils.translation.trans_real import DjangoTranslation
from playwright.sync_api import expect

from game.engine.moves import Shift
from tests.browser.devices import KNOWN_DEAL, PHONE
from tests.browser.reading import check_reading, clipped_text, english_on
from tests.browser.table import PATIENCE_MS, Table
from tests.support.servers import wait_until


@pytest.mark.parametrize("language", ["ja", "de"])
def test_a_visitor_learns_wins_asks_the_coach_and_reads_a_review(site, visit, language):
    page_words = DjangoTranslation(language).gettext
    script_words = DjangoTranslation(language, "djangojs").gettext
    table = visit("/", PHONE, locale=language)
    page = table.page
    check_reading(page)

    table.button(script_words("Teach me")).tap()
    expect(page.locator("#task")).not_to_be_empty()
    table.move_by_tap(Shift(3, 6, 1))
    expect(table.button(script_words("Next lesson"))).to_be_visible()
    check_reading(page)

    table.open("/deal/1/1")
    table.button(page_words("Hint")).tap()
    check_reading(page)
    table.button(script_words("Ask the coach")).tap()
    expect(table.button(script_words("Why?"))).to_be_visible()
    check_reading(page)
    table.button(script_words("Why?")).tap()
    check_reading(page)
    table.button(page_words("More")).tap()
    check_reading(page)
    table.button(page_words("Options")).tap()
    check_reading(page)
    table.button(page_words("Done")).tap()

    line = site.solution(table.game_id)
    table.skip(line[:-3])
    table.play(line[-3:], by="tap")
    table.wait_until_saved()
    expect(page.get_by_role("dialog", name=script_words("You won"))).to_be_visible()
    check_reading(page)

    page.locator("#outcome-review").tap()
    accuracy = re.compile(script_words("Accuracy %(accuracy)s") % {"accuracy": r"\d+"})
    expect(page.get_by_text(accuracy)).to_be_visible(timeout=2 * PATIENCE_MS)
    check_reading(page)


def test_english_and_clipped_text_are_found_where_there_are_some(browse):
    page = browse(PHONE, locale="de")
    page.goto("/about")
    page.locator("h1").evaluate("""(heading) => {
      heading.textContent = "the game";
      Object.assign(heading.style, { width: "1em", overflow: "hidden", whiteSpace: "nowrap" });
    }""")
    assert english_on(page) == clipped_text(page) == ["the game"]


def test_the_menu_changes_the_table_and_its_offline_copy(browse):
    table = Table(browse(PHONE, service_workers="allow")).open(KNOWN_DEAL)
    page = table.page
    table.wait_until_saved()
    table.more("Options")
    page.get_by_role("link", name="Language").tap()
    table.button("Deutsch").tap()
    table.wait_until_ready()
    # The new version of the worker removes the old one's files last.
    is_kept = """async () =>
      (await caches.keys()).length === 1 && !!(await caches.match("/catalogue/de.js"))"""
    wait_until(lambda: page.evaluate(is_kept), "the new words to be kept", PATIENCE_MS / 1000)
    page.context.set_offline(True)
    page.reload()
    table.wait_until_ready()
    expect(page.get_by_role("button", name="Spalte 1:")).to_have_count(1)
    assert english_on(page) == []
