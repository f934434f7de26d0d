"""Settings that work, but not as an operator would wish. `spider check --deploy` lists them too."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core import checks

TAG = "spider"


@checks.register(TAG, deploy=True)
def check_settings(**options: Any) -> list[checks.CheckMessage]:
    return list(_faults())


def _faults() -> Iterator[checks.CheckMessage]:
    is_public = settings.PRODUCTION or settings.PUBLIC_URL.startswith("https:")
    if settings.DEBUG:
        yield checks.Warning(
            "Error pages show the site's code and settings to any visitor.",
            hint="Unset SPIDER_DEBUG.",
            id="spider.W001",
        )
    if settings.DATABASES["default"]["ENGINE"].endswith("sqlite3") and not settings.BACKUPS_KEPT:
        yield checks.Warning(
            "The site makes no backups, not even before an upgrade.",
            hint="Unset SPIDER_BACKUPS_KEPT, or set it to 1 or more.",
            id="spider.W002",
        )
    if settings.MAIL_ENABLED and settings.DEFAULT_FROM_EMAIL.endswith(("@localhost", "@*")):
        yield checks.Warning(
            f"Mail comes from {settings.DEFAULT_FROM_EMAIL}, which most mail servers refuse.",
            hint="Set SPIDER_MAIL_FROM to an address of yours.",
            id="spider.W003",
        )
    if is_public and not settings.OPERATOR_CONTACT:
        yield checks.Info(
            "The About and Privacy pages give players no way to reach you.",
            hint="Set SPIDER_OPERATOR and SPIDER_CONTACT.",
            id="spider.I001",
        )
