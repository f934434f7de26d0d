"""A program's end of a stream of server-sent events."""

import json
import threading
from contextlib import suppress

import httpx

from tests.support.servers import wait_until


def stream_address(client, topic=None):
    path = client.post("/live", json={"topic": topic}).raise_for_status().json()["url"]
    return str(client.base_url.join(path))


class Listener:
    """Collects `(name, data)` events in a thread until the server ends the stream."""

    def __init__(self, client, topic=None):
        self.text, self.events = "", []
        address = stream_address(client, topic)
        self._http = httpx.Client(timeout=None, trust_env=False)
        self._response = wait_until(lambda: self._open(address), "a stream")
        self._thread = threading.Thread(target=self._read, daemon=True)
        self._thread.start()
        self.wait_for("ready")

    def _open(self, address):
        response = self._http.send(self._http.build_request("GET", address), stream=True)
        if response.status_code == 200:
            return response
        response.close()
        return None

    def _read(self):
        with suppress(httpx.TransportError):
            for line in self._response.iter_lines():
                self.text += line + "\n"
                field, _, value = line.partition(": ")
                if field == "event":
                    name = value
                elif field == "data":
                    self.events.append((name, json.loads(value)))

    def named(self, wanted):
        return [data for name, data in self.events if name == wanted]

    def wait_for(self, name):
        return wait_until(lambda: self.named(name), f"the event {name}", 30)
