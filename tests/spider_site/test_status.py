"""The operator's page in the admin."""

import os
from importlib.metadata import version

import pytest
from django.conf import settings
from django.utils import timezone

from spider_site.embedded import backups
from spider_site.tasks import answer_ping
from tests.support.games import stock_up
from tests.support.people import browser_of, member

PAGE = "/admin/status/"


@pytest.fixture
def operator(db):
    """Of a site that is well."""
    stock_up(each_grade=1)
    for queue in settings.CELERY_TASK_QUEUES:
        answer_ping(queue)
    return browser_of(member("op", is_staff=True, is_superuser=True))


def cures(browser, **headers):
    return " ".join(map(str, browser.get(PAGE, headers=headers).context["faults"]))


def test_a_site_that_is_well_says_so_with_its_version_and_size(operator):
    page = operator.get(PAGE).text
    assert "Nothing needs your attention" in page
    assert f"Spider {version('spider-site')}" in page
    assert "MB in PostgreSQL" in page


def test_it_is_for_superusers_and_the_admin_has_one_groups(operator):
    assert browser_of(member("helper", is_staff=True)).get(PAGE).status_code == 403
    front = operator.get("/admin/").text
    assert (PAGE in front, front.count(">Groups<"), front.count(">Staff roles<")) == (True, 1, 1)


def test_the_admin_lists_players_with_their_display_names(operator):
    member("guest-1", display_name="Grandma")
    assert "Grandma" in operator.get("/admin/accounts/player/").text


@pytest.mark.parametrize(
    ("changes", "cure"),
    [
        ({"DEBUG": True}, "Unset SPIDER_DEBUG"),
        ({"MAIL_ENABLED": True}, "SPIDER_MAIL_FROM"),
        ({"PRODUCTION": True}, "SPIDER_CONTACT"),
        ({"CELERY_TASK_QUEUES": {"nobodys": {}}}, "a worker for each queue"),
    ],
)
def test_each_fault_comes_with_its_cure(operator, settings, changes, cure):
    for name, value in changes.items():
        setattr(settings, name, value)
    assert cure in cures(operator)


def test_a_proxy_that_is_not_trusted_is_named(operator):
    assert "FORWARDED_ALLOW_IPS" in cures(operator, **{"X-Forwarded-For": "192.0.2.1"})


def test_the_last_backup_is_shown_and_is_a_fault_once_it_is_old(
    operator, settings, monkeypatch, tmp_path
):
    settings.BACKUP_DIR = tmp_path
    monkeypatch.setattr(backups, "are_wanted", lambda: True)
    assert str(tmp_path) in cures(operator)
    for name, days in (("daily-2001-01-01", 9), ("before-upgrade-2001-01-02-030", 3)):
        (backup := tmp_path / f"{name}.sqlite3").touch()
        os.utime(backup, (0, timezone.now().timestamp() - days * 24 * 3600))
    assert str(tmp_path) in cures(operator)
    os.utime(backup, (0, timezone.now().timestamp()))
    assert (cures(operator), backup.name in operator.get(PAGE).text) == ("", True)
