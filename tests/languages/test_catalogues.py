"""Every shipped catalogue holds exactly the source's words, each fit to be filled in."""

import re
import shutil

import pytest
from babel.messages.pofile import read_po
from django.conf import settings as site_settings
from django.core.management import call_command

ROOT = site_settings.PACKAGE_DIR.parent
LOCALE = site_settings.LOCALE_PATHS[0]
FOLDERS = sorted(folder.name for folder in LOCALE.iterdir())
DOMAINS = ("django", "djangojs")
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|\{\w+\}")
TAG = re.compile(r"</?\w[^>]*>")


def read(locale, folder, domain):
    with (locale / folder / f"LC_MESSAGES/{domain}.po").open("rb") as file:
        return read_po(file)


def keys(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


def shape(text):
    return set(PLACEHOLDER.findall(text)), sorted(TAG.findall(text))


def faults_of(message):
    english = message.id if message.pluralizable else (message.id,)
    forms = message.string if message.pluralizable else (message.string,)
    if message.fuzzy or not all(forms):
        yield "is not translated"
        return
    for place, form in enumerate(forms):
        # Where English says "a minute", another language may say "1 minute".
        is_singular = place == 0 and len(forms) > 1
        if shape(form) not in map(shape, english if is_singular else english[-1:]):
            yield "has other placeholders or tags"
        if PLACEHOLDER.search(form) and "%" in PLACEHOLDER.sub("", form).replace("%%", ""):
            yield "has a lone %"
        # Django takes a template's words for HTML, even inside an attribute.
        if re.search('["<>]', TAG.sub("", form)) and not re.search(
            '["<>]', TAG.sub("", english[0])
        ):
            yield "has a character that HTML would read"


def test_six_languages_ship_compiled():
    assert {"de", "es", "fr", "ja", "pt-br", "zh-hans"} < dict(site_settings.LANGUAGES).keys()
    assert len(site_settings.LANGUAGES) == len(FOLDERS) + 1


def test_no_entry_is_missing_or_stale(settings, tmp_path):
    ignored = shutil.ignore_patterns("locale", "bundle", "native", "__pycache__", "*.bz2")
    for folder in ("accounts", "game", "leaderboards", "spider_site", "frontend/src"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=ignored)
    settings.PACKAGE_DIR, settings.LOCALE_PATHS = tmp_path / "spider_site", [tmp_path / "locale"]
    call_command("extract_words", "eo", verbosity=0)

    for domain in DOMAINS:
        wanted = keys(read(tmp_path / "locale", "eo", domain))
        assert [key for key in wanted if re.search(r"\\[uN]", str(key[1]))] == []
        for folder in FOLDERS:
            assert keys(read(LOCALE, folder, domain)) ^ wanted == set(), "Run: spider extract_words"

    # xgettext reads TypeScript as JavaScript, and would skip what it misreads without failing.
    scripts = "".join(path.read_text() for path in (tmp_path / "frontend/src").rglob("*.ts"))
    extracted = {words if isinstance(words, str) else words[0] for _, words in wanted}
    assert set(re.findall(r'\bn?gettext\(\s*"([^"]+)"', scripts)) == extracted


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_entry_is_translated_with_its_placeholders(folder):
    for domain in DOMAINS:
        catalogue = read(LOCALE, folder, domain)
        assert not catalogue.fuzzy, "The build skips a catalogue whose header is fuzzy."
        assert [(one.id, fault) for one in catalogue if one.id for fault in faults_of(one)] == []
