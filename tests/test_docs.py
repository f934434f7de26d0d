"""The manual against the code: its links, the names that it shows, and its examples."""

import functools
import io
import re
import shlex
from pathlib import Path

import httpx
import pytest
from django.conf import settings
from django.core.management import call_command, get_commands, load_command_class
from markdown_it import MarkdownIt

from game.numbered import numbered_deal
from spider_site.server.openapi import description
from tests.support.games import fill_pool

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
# The changelog also names what is gone.
CURRENT_PAGES = [page for page in PAGES if page.name != "CHANGELOG.md"]
PACKAGES = ("accounts", "game", "leaderboards", "spider_site", "toolchain", "tests", "benchmarks")
SOURCE = (*PACKAGES, "frontend/src", "deploy", "docker-compose.yml")
SOURCE_SUFFIXES = {".py", ".html", ".ts", ".cpp", ".hpp", ".po", ".service", ".yml"}


@functools.cache
def tokens(page):
    blocks = MarkdownIt().enable("table").parse(page.read_text())
    return [token for block in blocks for token in (block, *(block.children or ()))]


def code_spans(page):
    return [token.content for token in tokens(page) if token.type == "code_inline"]


def examples(page, language):
    return [token.content for token in tokens(page) if token.info == language]


def anchors(page):
    """As GitHub makes them."""
    titles = [
        title.content
        for opening, title in zip(tokens(page), tokens(page)[1:], strict=False)
        if opening.type == "heading_open"
    ]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def leads_somewhere(link, source):
    path, _, anchor = link.partition("#")
    target = (source.parent / path).resolve() if path else source
    return target.exists() and (not anchor or anchor in anchors(target))


def found_in_source(pattern, *places):
    """Without git, which neither a bare machine nor an unpacked archive has."""
    files = (file for place in places for file in (ROOT / place, *(ROOT / place).rglob("*")))
    texts = (file.read_text() for file in files if file.suffix in SOURCE_SUFFIXES)
    return {match[0] for text in texts for match in re.finditer(pattern, text)}


def test_every_link_leads_to_a_file_and_a_heading():
    links = [
        (link, page)
        for page in PAGES
        for token in tokens(page)
        if (link := token.attrs.get("href") or token.attrs.get("src")) and "://" not in link
    ]
    assert links
    assert [(link, page.name) for link, page in links if not leads_somewhere(link, page)] == []


def test_the_readme_lists_every_page():
    linked = {token.attrs.get("href") for token in tokens(ROOT / "README.md")}
    assert {page.relative_to(ROOT).as_posix() for page in PAGES} - linked == {"README.md"}


def test_the_source_names_only_pages_that_exist():
    named = found_in_source(r"docs/[a-z-]+\.md(#[a-z-]+)?", *SOURCE)
    assert named
    assert {link for link in named if not leads_somewhere(link, ROOT / "README.md")} == set()


def test_the_pages_name_only_files_that_exist():
    folders = "accounts|benchmarks|deploy|frontend|game|leaderboards|spider_site|tests|toolchain"
    spans = {span for page in CURRENT_PAGES for span in code_spans(page)}
    paths = {span for span in spans if re.fullmatch(rf"({folders})/[a-z0-9_./]+", span)}
    assert paths
    assert {path for path in paths if not (ROOT / path).exists()} == set()


def test_the_pages_show_only_commands_and_flags_that_exist():
    shown = [
        command
        for page in CURRENT_PAGES
        for token in tokens(page)
        if token.type in ("code_inline", "fence")
        for command in re.findall(r"(?m)(?:^|run |[|$] )spider ([a-z_]+)([^|#\n]*)", token.content)
    ]
    assert {name for name, _ in shown} - set(get_commands()) == set()
    for name, arguments in shown:
        parser = load_command_class(get_commands()[name], name).create_parser("spider", name)
        # A subcommand's flags are in its own help.
        for action in parser._actions:
            if isinstance(action.choices, dict):
                parser = action.choices[arguments.split()[0]]
        known = re.findall(r"--[a-z-]+", parser.format_help())
        assert set(re.findall(r"--[a-z-]+", arguments)) <= set(known), name


def test_every_setting_and_rate_limit_is_listed():
    listed = set(code_spans(ROOT / "docs/operating.md"))
    read = {name.strip('"') for name in found_in_source('"SPIDER_[A-Z_]+"', "spider_site")}
    assert {name for name in listed if re.fullmatch("SPIDER_[A-Z_]+", name)} == read
    assert set(settings.RATE_LIMITS) <= listed


def test_the_api_page_lists_exactly_the_routes():
    served = {
        f"{method.upper()} {path.removeprefix('/api/v1')}"
        for path, methods in description()["paths"].items()
        for method in methods
    }
    spans = code_spans(ROOT / "docs/api.md")
    assert {span for span in spans if re.match("[A-Z]+ /", span)} == served


def test_every_route_is_described_in_a_sentence():
    assert [
        f"{method} {path}"
        for path, methods in description()["paths"].items()
        for method, operation in methods.items()
        if not operation.get("description", "").endswith(".")
    ] == []


CONSOLE = "".join(examples(ROOT / "docs/commands.md", "console")).splitlines()


@pytest.mark.parametrize(("typed", "shown"), list(zip(CONSOLE[::2], CONSOLE[1::2], strict=True)))
def test_a_command_prints_what_its_example_shows(typed, shown, tmp_path):
    pipe = tmp_path / "pipe"
    for command in typed.removeprefix("$ ").split(" | "):
        output = io.StringIO()
        _, *arguments = shlex.split(command)
        call_command(*(str(pipe) if each == "-" else each for each in arguments), stdout=output)
        pipe.write_text(output.getvalue())
    assert re.fullmatch(re.escape(shown).replace("…", ".*"), pipe.read_text().strip())


def test_the_python_examples_shuffle_and_win(capsys):
    names = {}
    for example in examples(ROOT / "docs/commands.md", "python"):
        exec(example, names)
    assert re.fullmatch(r"True \d+\n", capsys.readouterr().out)
    for suits in (1, 2, 4):
        assert names["shuffle"](suits, 17) == list(map(str, numbered_deal(suits, 17).cards))


def test_the_bot_plays_a_game_to_its_end(db, client, monkeypatch, capsys):
    def answer(_transport, request):
        headers = {"Authorization": request.headers["Authorization"]}
        path, body = request.url.path, request.read()
        response = client.generic(request.method, path, body, "application/json", headers=headers)
        return httpx.Response(response.status_code, content=response.content)

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", answer)
    fill_pool(suits=1)
    call_command("token", "robot")
    monkeypatch.setenv("TOKEN", capsys.readouterr().out.strip())

    (bot,) = examples(ROOT / "docs/api.md", "python")
    exec(bot, names := {})

    assert re.fullmatch(r"(won|resigned) \d+\n", capsys.readouterr().out)
    assert names["game"]["deals_left"] == 0
