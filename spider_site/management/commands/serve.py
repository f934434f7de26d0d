import socket
from argparse import ArgumentParser
from contextlib import nullcontext
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import segno
import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from accounts.models import Player
from spider_site.embedded import addresses, backups, data_dir
from spider_site.embedded.workers import start_workers_and_schedule
from spider_site.snapshots import is_from_a_later_release

LOOPBACK = "127.0.0.1"


class Command(BaseCommand):
    help = "Migrate, then run the site, its workers and its schedule until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--host",
            metavar="ADDRESS",
            default=LOOPBACK,
            help="where to listen (default %(default)s); 0.0.0.0 lets your whole network in",
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # With both services, several processes can run side by side.
        is_embedded = connection.vendor == "sqlite" or not settings.REDIS_URL
        if connection.vendor == "sqlite":
            data_dir.refuse_a_network_share(Path(connection.settings_dict["NAME"]))
        with (
            _listen(host, port) as listener,
            data_dir.exclusive_lock() if is_embedded else nullcontext(),
        ):
            if is_from_a_later_release(connection):
                raise CommandError(
                    "A later release has upgraded this database. Run that release, "
                    "or go back to a backup from before the upgrade: spider restore FILE --replace"
                )
            call_command("migrate", interactive=False, verbosity=0)
            if backups.are_wanted():
                backups.start_daily_backups()
            start_workers_and_schedule()
            self._announce(host, listener)
            config = uvicorn.Config(
                "spider_site.asgi:application",
                log_config=None,
                access_log=False,
                forwarded_allow_ips=settings.TRUSTED_PROXIES,
                timeout_graceful_shutdown=3,
                # Longer than a proxy keeps an idle connection, as in web_server.py.
                timeout_keep_alive=130,
            )
            uvicorn.Server(config).run([listener])

    def _announce(self, host: str, listener: socket.socket) -> None:
        bound, port = listener.getsockname()[:2]
        hosts = addresses.hosts_at(bound)
        url = settings.PUBLIC_URL or f"http://{hosts[0]}:{port}"
        self.stderr.write(f"Spider is at {url}/", str)
        if settings.PUBLIC_URL:
            self.stderr.write(f"It listens on {addresses.as_host(ip_address(bound))}:{port}.", str)
        if host != LOOPBACK:
            settings.LISTENS_ON = bound
            settings.ALLOWED_HOSTS += [*hosts, host.lower(), *addresses.own_names()]
        if urlsplit(url).hostname not in (LOOPBACK, "localhost", "::1"):
            segno.make_qr(f"{url}/").terminal(self.stderr._out, compact=True)  # type: ignore[arg-type]
        if settings.INVITED_ONLY and not Player.objects.filter(is_guest=False).exists():
            self.stderr.write("Nobody can invite anyone yet. Run: spider createsuperuser", str)


def _listen(host: str, port: int) -> socket.socket:
    host = host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, OverflowError, ValueError, TypeError) as error:
        raise CommandError(
            f"Can't listen on port {port} of {host}: {error}. Try another --port, "
            "or give --host one of this machine's addresses, such as 0.0.0.0 for all."
        ) from None
    # Accepted connections inherit this. Without it each answer waits for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
