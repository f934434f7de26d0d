"""The commands in docs/table.md take all the table's words to a catalogue and back."""

import re
import shutil
from pathlib import Path

import pytest
from django.core.management import call_command

ROOT = Path(__file__).parents[3]
SCRIPT_WORDS = re.compile(r'\bn?gettext\(\s*"([^"]+)"')


@pytest.mark.skipif(not shutil.which("xgettext"), reason="needs GNU gettext")
def test_a_translation_reaches_the_pages_and_the_script(client, settings, tmp_path, monkeypatch):
    for folder in ("frontend/src", "game/table"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    settings.LOCALE_PATHS = [tmp_path / "locale"]
    settings.LANGUAGES = [("en", "English"), ("eo", "Esperanto")]

    call_command("makemessages", locale=["eo"], no_wrap=True)
    call_command("makemessages", locale=["eo"], no_wrap=True, domain="djangojs", extensions=["ts"])

    pages, script = (
        tmp_path / f"locale/eo/LC_MESSAGES/{name}.po" for name in ("django", "djangojs")
    )
    sources = "".join(path.read_text() for path in (tmp_path / "frontend/src").rglob("*.ts"))
    extracted = set(re.findall(r'^msgid "(.+)"', script.read_text(), re.MULTILINE))
    assert set(SCRIPT_WORDS.findall(sources)) == extracted

    for catalogue in (pages, script):
        marked = re.sub(r'(msgid "(.+)"\nmsgstr )""', r'\1"eo:\2"', catalogue.read_text())
        catalogue.write_text(marked)
    call_command("compilemessages", verbosity=0)

    def fetch(path):
        return client.get(path, headers={"Accept-Language": "eo"}).text

    assert "eo:Undo" in fetch("/")
    assert "eo:1. Pick up the 8 of spades." in fetch("/learn")
    assert "eo:There is nothing to undo." in fetch("/catalogue.js")
