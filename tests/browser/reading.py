"""What a reader of another language would trip over on a page."""

import re

from tests.browser.axe import violations

_CLIPPED = """() => {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const parent = text.parentElement;
    if (!text.data.trim() || !parent.checkVisibility({ visibilityProperty: true })) continue;
    if (parent.closest(".visually-hidden, .skip-link, .card, bdi, svg, select, textarea")) continue;
    const range = new Range();
    range.selectNode(text);
    const { left, right, width } = range.getBoundingClientRect();
    for (let frame = parent; frame && width; frame = frame.parentElement) {
      const { overflowX, color } = getComputedStyle(frame);
      const box = frame.getBoundingClientRect();
      // A reader can scroll to it, or it is meant only to be heard.
      const scrolls = /auto|scroll/.test(overflowX) && !frame.matches("dialog");
      if (scrolls || box.width <= 1 || color === "rgba(0, 0, 0, 0)") break;
      const holds = overflowX !== "visible" || frame.matches("button, .button, .segmented, body");
      if (holds && (left < box.left - 1 || right > box.right + 1)) faults.push(text.data.trim());
    }
  }
  return [...new Set(faults)];
}"""
_PHRASES = """() => [
  document.title,
  ...document.body.innerText.split(/[\\n\\t]/),
  ...[...document.querySelectorAll("[title], [aria-label]")].flatMap((each) => [
    each.getAttribute("title") ?? "",
    each.getAttribute("aria-label") ?? "",
  ]),
]"""
_ENGLISH = re.compile(r"\b(the|and|of|to|you|your|is|moves?|cards?|column|game|with)\b", re.I)


def clipped_text(page):
    return page.evaluate(_CLIPPED)


def english_on(page):
    """In Japanese any Latin word gives English away, and in German its commonest words do."""
    phrases = page.evaluate(_PHRASES)
    if page.locator("html").get_attribute("lang") == "ja":
        return [each for each in phrases if set(re.findall("[A-Za-z]*[a-z]{3}", each)) - {"Spider"}]
    return list(filter(_ENGLISH.search, phrases))


def check_reading(page):
    faults = english_on(page), clipped_text(page), violations(page)
    assert not any(faults), faults
