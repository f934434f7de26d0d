"""The operator's page in the admin: how the site is, and the cure for whatever is wrong."""

import datetime
import shutil
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.contrib import admin
from django.core import checks
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone, translation
from django.views.decorators.http import require_safe

from accounts.models import Player
from game.deals.selectors import ready_to_deal
from spider_site.checks import TAG
from spider_site.embedded import backups
from spider_site.server.public_address import ADDRESSES_ARE_HIDDEN, proxy_hides_the_visitor
from spider_site.tasks import last_answers

BACKUP_IS_LATE_AFTER = datetime.timedelta(days=2)
SPARE_BYTES = 100 << 20


@require_safe
@translation.override("en")  # as the rest of what an operator reads
def status_page(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    workers, size, free = last_answers(), _database_bytes(), _free_bytes()
    backup = backups.latest() if backups.are_wanted() else None
    backed_up_at = _written_at(backup) if backup else None
    tags = [TAG, checks.Tags.security] if settings.PRODUCTION else [TAG]
    faults = [
        *_faults_of_storage(backed_up_at, size, free),
        *_faults_of_workers([queue for queue, answered in workers.items() if not answered]),
        *_faults_of_hosting(request),
        *checks.run_checks(tags=tags, include_deployment_checks=True),
    ]
    context = {
        "title": "Status",
        "version": version("spider-site"),
        "faults": [fault for fault in faults if not fault.is_silenced()],
        "database": connection.display_name,
        "database_name": connection.settings_dict["NAME"],
        "size": size,
        "free": free,
        "backs_up": backups.are_wanted(),
        "backup": backup,
        "backed_up_at": backed_up_at,
        "workers": workers,
    }
    return render(request, "admin/status.html", admin.site.each_context(request) | context)


def _database_bytes() -> int:
    on_sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    on_postgres = "SELECT pg_database_size(current_database())"
    with connection.cursor() as cursor:
        cursor.execute(on_sqlite if connection.vendor == "sqlite" else on_postgres)
        return int(cursor.fetchone()[0])


def _free_bytes() -> int | None:
    """None on PostgreSQL, whose disk may be another machine's."""
    if connection.vendor != "sqlite":
        return None
    return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free


def _written_at(path: Path) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(path.stat().st_mtime, datetime.UTC)


def _faults_of_storage(
    backed_up_at: datetime.datetime | None, size: int, free: int | None
) -> Iterator[checks.CheckMessage]:
    is_late = not backed_up_at or timezone.now() - backed_up_at > BACKUP_IS_LATE_AFTER
    if backups.are_wanted() and is_late:
        yield checks.Error(
            "There is no backup from the last two days.",
            hint=f"Check that {backups.backups_dir()} can be written, and that its disk has room.",
        )
    if free is not None and free < size + SPARE_BYTES:
        yield checks.Error(
            "The disk is nearly full. Soon the site will be unable to back up, or to store a move.",
            hint="Free some space, or move the backups to another disk with SPIDER_BACKUP_DIR.",
        )
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        yield checks.Error("The database is older than this release.", hint="Run: spider migrate")


def _faults_of_workers(silent: list[str]) -> Iterator[checks.CheckMessage]:
    if silent:
        minutes = settings.WORKER_SILENT_SECONDS // 60
        with_redis = "Check that Redis, beat and a worker for each queue run, and read their logs."
        yield checks.Error(
            f"No worker has answered in {minutes} minutes for: {', '.join(silent)}.",
            hint=with_redis if settings.REDIS_URL else "Restart `spider serve`, and read its log.",
        )
    elif not ready_to_deal():
        yield checks.Warning(
            "No deal is ready for some kinds of game, so players have to wait.",
            hint="A new site needs a minute. If it lasts, raise SPIDER_POOL_SIZE or add a worker.",
        )


def _faults_of_hosting(request: HttpRequest) -> Iterator[checks.CheckMessage]:
    if proxy_hides_the_visitor(request):
        fault, cure = (ADDRESSES_ARE_HIDDEN % request.META["REMOTE_ADDR"]).split(". ", 1)
        yield checks.Warning(f"{fault}.", hint=cure)
    if Player.objects.filter(seen_at__gt=timezone.now() + datetime.timedelta(minutes=5)).exists():
        yield checks.Warning(
            "Some visits are dated in the future, so this machine's clock is or was wrong.",
            hint="Check the time below, and have the machine set its clock from the network.",
        )
