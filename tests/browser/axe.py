"""Runs axe-core, the accessibility checker, from the front end's packages."""

from tests.support.front_end import FRONT_END

AXE = FRONT_END / "node_modules/axe-core/axe.min.js"


def violations(page, **options):
    """Each rule that the page breaks now, with the elements that break it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate(
        "(options) => axe.run(options).then((run) => run.violations)",
        {"resultTypes": ["violations"], **options},
    )
    return {rule["id"]: [node["html"] for node in rule["nodes"]] for rule in found}
