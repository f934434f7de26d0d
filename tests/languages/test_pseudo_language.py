"""Finds words that skip the catalogues, in a language that is English in Cyrillic letters.

It stands in for Russian, so that Django's and its libraries' own words aren't Latin either.
"""

import re
import string
from html.parser import HTMLParser

import pytest
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.test import Client

from accounts.models import Player
from game.table.learn import TITLES
from tests.access.rules import RULES
from tests.access.scene import set_the_scene
from tests.access.test_every_route import send
from tests.support.people import browser_of, sign_up

pytestmark = pytest.mark.slow

CYRILLIC = str.maketrans(string.ascii_letters, "".join(map(chr, range(0x410, 0x410 + 52))))
KEPT = re.compile(r"(%\(\w+\)[sd]|\{\w+\}|<[^>]*>|&\w+;)")
IN_RUSSIAN = {"Accept-Language": "ru"}
SPOKEN = {"alt", "aria-label", "placeholder", "title", "abbr"}
NOT_WORDS = {"script", "style", "code", "pre", "kbd", "textarea"}
# Names, and the scene's own text.
ALLOWED = {
    *("Spider", "UTC", "Lovelace", "Wallflower", "stranger", "blocked", "friend", "guest"),
    *("Analytical", "Society", "Difference", "engine", "Soiree", "Mine", "Jo"),
}
NOT_PROSE = re.compile(r"\S*[/@\d]\S*")


def disguise(text):
    parts = KEPT.split(text)
    return "".join(part if at % 2 else part.translate(CYRILLIC) for at, part in enumerate(parts))


@pytest.fixture
def pseudo_language(settings, tmp_path):
    (tmp_path / "ru/LC_MESSAGES").mkdir(parents=True)
    with (settings.LOCALE_PATHS[0] / "de/LC_MESSAGES/django.po").open("rb") as file:
        catalogue = read_po(file)
    for message in filter(lambda message: message.id, catalogue):
        many = message.pluralizable
        message.string = tuple(map(disguise, message.id)) if many else disguise(message.id)
    with (tmp_path / "ru/LC_MESSAGES/django.mo").open("wb") as file:
        write_mo(file, catalogue)
    settings.LOCALE_PATHS, settings.LANGUAGES = [tmp_path], [("en", "en"), ("ru", "ru")]


class Reader(HTMLParser):
    """What a page shows or says, but for parts that it marks as in another language."""

    def __init__(self, html):
        super().__init__()
        self.text, self.skipping, self.depth = [], None, 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        is_foreign = attrs.get("lang", "ru") != "ru" or attrs.get("translate") == "no"
        if self.skipping is None and (tag in NOT_WORDS or is_foreign):
            self.skipping = tag
        self.depth += tag == self.skipping
        if self.skipping is None:
            self.text += [attrs[name] or "" for name in SPOKEN & attrs.keys()]
            if attrs.get("name") == "description" or attrs.get("property") == "og:title":
                self.text.append(attrs["content"])

    def handle_endtag(self, tag):
        self.depth -= tag == self.skipping
        self.skipping = self.skipping if self.depth else None

    def handle_data(self, data):
        if self.skipping is None:
            self.text.append(data)


def english_in(text):
    return set(re.findall("[A-Za-z]{2,}", NOT_PROSE.sub("", text))) - ALLOWED


def english_on(response):
    if response.get("Content-Type", "").startswith("text/html"):
        assert not response.content or '<html lang="ru"' in response.text
        return english_in(" ".join(Reader(response.text).text))
    # Only a program can send a malformed request.
    is_refusal = response.status_code > 400 and response.content
    return english_in(response.json()["detail"]) if is_refusal else set()


def test_no_page_or_refusal_has_english_in_it(db, pseudo_language, time_machine):
    scene, client, found = set_the_scene(time_machine), Client(headers=IN_RUSSIAN), {}
    Player.objects.filter(is_guest=True).update(display_name="guest")
    for who in ("visitor", "guest", "friend", "ada"):
        cookies = (browser_of(scene.players[who]) if scene.players[who] else Client()).cookies
        # Only a program asks for a route that isn't there.
        for rule in (rule for rule in RULES if rule.path != "/api/nothing"):
            if words := english_on(send(client, rule, scene, cookies)[0]):
                found[f"{rule.method} {rule.path}"] = " ".join(sorted(words))
    assert not found, "\n".join(f"{request}: {words}" for request, words in found.items())


@pytest.mark.parametrize("slug", sorted(TITLES.keys() - {"credits"}))
def test_no_article_has_english_in_it(db, pseudo_language, slug):
    assert english_on(Client(headers=IN_RUSSIAN).get(f"/learn/{slug}")) == set()


def test_english_is_found_where_there_is_some():
    page = f'<p title="Undo">{disguise("Deal")} now<code>D</code></p><p lang="en">fine</p>'
    assert english_in(" ".join(Reader(page).text)) == {"Undo", "now"}


@pytest.mark.parametrize(
    "line",
    ["no cards here", "AS 2S", "AS " * 104, "{deal} | 1-1", "{deal} | 1-2x5", "{deal} | 1-3 1-99"],
)
def test_faults_in_a_brought_game_have_no_english_in_them(db, pseudo_language, line):
    deal = " ".join(rank + "S" for rank in "A23456789TJQK" * 8)
    response = Client(headers=IN_RUSSIAN).post("/bring", {"line": line.format(deal=deal)})
    assert response.context["form"].errors
    assert english_on(response) <= {"AS", "TS", "JS", "QS", "KS", "no", "cards"}


def test_mail_has_no_english_in_it(db, pseudo_language, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    sign_up(Client(headers=IN_RUSSIAN), "Lovelace", email="ada@example.org")
    (mail,) = mailoutbox
    assert english_in(f"{mail.subject} {mail.body}") == {"testserver"}
