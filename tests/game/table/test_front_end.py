"""The front end's own unit tests, and the notices that its bundle must carry."""

import json
import re
import subprocess

import pytest

from tests.support.front_end import FRONT_END, NODE

pytestmark = pytest.mark.slow

SOURCES = FRONT_END / "src"
UNIT_TESTS = sorted([*SOURCES.rglob("*.test.ts"), *(FRONT_END / "tools").rglob("*.test.ts")])


@pytest.mark.parametrize("path", UNIT_TESTS, ids=lambda path: path.name)
def test_the_unit_tests_pass(path):
    command = [NODE, "--test", "--test-reporter=tap", path]
    run = subprocess.run(command, capture_output=True, text=True, cwd=FRONT_END, check=False)
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_bundle_carries_the_licence_of_every_package_that_it_borrows_from(client):
    packages = json.loads((FRONT_END / "package.json").read_text())["devDependencies"]
    shipped = [*SOURCES.rglob("*.css"), *SOURCES.rglob("*.ts")]
    code = "".join(path.read_text(encoding="utf-8") for path in shipped)
    borrowed = {name for name in packages if re.search(f'(url\\(|from |import )"{name}[/"]', code)}
    assert "lucide-static" in borrowed

    [address] = re.findall(r'href="([^"]+\.txt)"', client.get("/learn/credits").text)
    notices = client.get(address).getvalue().decode()
    for name in [*borrowed, "@letele/playing-cards"]:
        licence = (FRONT_END / "node_modules" / name / "LICENSE").read_bytes().decode()
        assert licence.strip() in notices, name


def test_the_built_styles_need_no_light_dark(settings):
    """Without it an iPad with iOS 16 would show white on white."""
    sheets = list(settings.DJANGO_VITE["default"]["manifest_path"].parent.glob("assets/*.css"))
    assert sheets
    assert [sheet.name for sheet in sheets if "light-dark(" in sheet.read_text("utf-8")] == []
