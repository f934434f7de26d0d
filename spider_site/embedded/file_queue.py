"""Kombu's filesystem broker, for the embedded site, mended so that no half-written file is read.

Kombu creates each file before it locks and fills it, and a worker that reads one in between dies.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    # Only fanout needs its routes in shared files. Without it they stay in memory.
    supports_fanout = False
    get_table = virtual.Channel.get_table  # type: ignore[assignment]

    def _put(self, queue: str, payload: dict[str, Any], **kwargs: Any) -> None:  # type: ignore[override]
        draft = Path(self.data_folder_out) / f"{time.time_ns()}_{uuid.uuid4()}.draft"
        draft.write_text(dumps(payload), encoding="utf-8")
        draft.rename(draft.with_suffix(f".{queue}.msg"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        try:
            return super()._get(queue)
        except ValueError:  # emptied by a power cut; it is gone now, and a sweep redoes it
            raise Empty from None


class Transport(filesystem.Transport):
    Channel = Channel
