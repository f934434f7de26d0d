import socket
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from spider_site.embedded.workers import start_workers_and_schedule

HOST = "127.0.0.1"


class Command(BaseCommand):
    help = "Migrate, then run the site, its worker and its schedule on loopback until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        try:
            listener = socket.create_server((HOST, port))
        except (OSError, OverflowError) as error:
            raise CommandError(f"Can't listen on port {port}: {error}. Try --port.") from None
        # Accepted connections inherit this. Without it each answer waits for a delayed ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        call_command("migrate", interactive=False, verbosity=0)
        start_workers_and_schedule()
        self.stderr.write(f"Spider is at http://{HOST}:{listener.getsockname()[1]}/", str)
        config = uvicorn.Config(
            "spider_site.asgi:application",
            log_config=None,
            access_log=False,
            timeout_graceful_shutdown=3,
        )
        try:
            uvicorn.Server(config).run([listener])
        except KeyboardInterrupt:
            self.stderr.write("Stopped.", str)
