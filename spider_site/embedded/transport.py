"""Kombu's memory transport, with workers that sleep until a task comes. Its own would poll."""

from collections.abc import Sequence

from kombu.transport import memory


class Channel(memory.Channel):
    def _get_many(self, queues: Sequence[str], timeout: float | None = None) -> None:
        [name] = queues  # each has a worker of its own
        self.connection._deliver(self._queue_for(name).get(timeout=timeout), name)


class Transport(memory.Transport):
    Channel = Channel
