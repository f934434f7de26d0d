import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from game.engine.cards import SUIT_COUNTS
from game.files import MalformedInput
from game.management.arguments import add_jobs
from game.numbered.catalogue import LAST_NUMBER, SHIPPED
from game.numbered.upkeep import build, fault_in

DEFAULT_NODES = 200_000


class Command(BaseCommand):
    help = "Replay the numbered deals' winning lines, solve missing ones, or look for shorter ones."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["check", "build", "improve"])
        parser.add_argument("--suits", type=int, choices=SUIT_COUNTS, help="default: each in turn")
        parser.add_argument("--first", type=int, default=1, help="default %(default)s")
        parser.add_argument("--last", type=int, default=LAST_NUMBER, help="default %(default)s")
        parser.add_argument(
            "--nodes", type=int, default=DEFAULT_NODES, help="for each deal (default %(default)s)"
        )
        add_jobs(parser)

    def handle(
        self,
        *args: Any,
        action: str,
        suits: int | None,
        first: int,
        last: int,
        nodes: int,
        jobs: int,
        **options: Any,
    ) -> None:
        if not 1 <= first <= last <= LAST_NUMBER:
            raise MalformedInput(f"--first and --last must be in order, from 1 to {LAST_NUMBER}.")
        if not 0 < nodes < 2**63:
            raise MalformedInput("--nodes must be from 1 to 2**63 - 1.")
        numbers = range(first, last + 1)
        suit_counts = (suits,) if suits else SUIT_COUNTS
        if action == "check":
            if sum(self._check(each, numbers) for each in suit_counts):
                raise SystemExit(1)
        else:
            for each in suit_counts:
                self._build(each, numbers, nodes, action == "improve", jobs)

    def _check(self, suits: int, numbers: range) -> int:
        faults = 0
        for number in numbers:
            if fault := fault_in(SHIPPED, suits, number):
                self.stderr.write(f"{suits}-suit deal {number}: {fault}")
                faults += 1
        self._report(suits=suits, deals=len(numbers), won=len(numbers) - faults)
        return faults

    def _build(self, suits: int, numbers: range, nodes: int, improve: bool, jobs: int) -> None:
        changed = 0
        for number in build(SHIPPED, suits, numbers, nodes=nodes, improve=improve, jobs=jobs):
            changed += 1
            if changed % 100 == 0:
                self.stderr.write(f"{suits}-suit deal {number}: {changed} new lines so far")
        self._report(suits=suits, deals=len(numbers), new_lines=changed)

    def _report(self, **counts: int) -> None:
        self.stdout.write(json.dumps(counts))
