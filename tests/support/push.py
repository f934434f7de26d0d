"""Stand-ins on loopback for a push service and for ntfy, and the browser's half of Web Push."""

import base64
import datetime
import json
import os
import ssl
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import trustme
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

MOST_BYTES = 4096


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def _key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Device:
    """It decrypts by RFC 8291 itself, so that the site's library isn't its own witness."""

    def __init__(self, endpoint):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        form = (serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
        self.point = self.key.public_key().public_bytes(*form)
        keys = {"p256dh": encoded(self.point), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}

    def decrypt(self, body):
        def derive(secret, salt, info, length):
            return HKDF(hashes.SHA256(), length, salt, info).derive(secret)

        salt, sender, record = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), _key_at(sender))
        secret = derive(shared, self.auth, b"WebPush: info\0" + self.point + sender, 32)
        key = derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        return json.loads(
            AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2")
        )


class Call(NamedTuple):
    path: str
    headers: dict
    body: bytes
    at: datetime.datetime


class StandIn(ThreadingHTTPServer):
    """It notes each POST in `calls`. `answers[path]` lists what to say next: a status and headers,
    or an event to wait for."""

    request_queue_size = 128
    usual, seconds = 200, 0
    """Its status, and how long it takes."""

    def __init__(self, authority=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.calls, self.answers = [], defaultdict(list)
        self.host = f"127.0.0.1:{self.server_port}"
        if authority:
            tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            authority.issue_cert("127.0.0.1").configure_cert(tls)
            self.socket = tls.wrap_socket(self.socket, True, do_handshake_on_connect=False)
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.socket.close()

    def handle_error(self, request, client_address):
        """A client that has given up, or been killed."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.calls.append(
            Call(self.path, headers, body, datetime.datetime.now(datetime.UTC))
        )
        answer = (self.server.answers.get(self.path) or [(self.server.usual, {})]).pop(0)
        if isinstance(answer, threading.Event):
            answer.wait(60)
            answer = (self.server.usual, {})
        time.sleep(self.server.seconds)
        self.send_response(answer[0])
        for name, value in (answer[1] | {"Content-Length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


class PushService(StandIn):
    usual = 201

    def __init__(self, authority):
        super().__init__(authority)
        self.devices = {}

    def device(self, name):
        self.devices[f"/{name}"] = Device(f"https://{self.host}/{name}")
        return self.devices[f"/{name}"]

    def read(self, call, site_key):
        """What a call says, if it is a push that the site with this public key has signed."""
        given = dict(
            part.split("=")
            for part in call.headers["authorization"].removeprefix("vapid ").split(",")
        )
        assert given["k"] == site_key
        signed, _dot, signature = given["t"].rpartition(".")
        r, s = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
        _key_at(decoded(site_key)).verify(
            encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256())
        )
        claims = json.loads(decoded(signed.split(".")[1]))
        assert claims["aud"] == f"https://{self.host}"
        assert claims["sub"].startswith("https://")
        assert 0 < claims["exp"] - call.at.timestamp() <= 24 * 3600
        assert call.headers["content-encoding"] == "aes128gcm"
        assert call.headers["ttl"].isdigit()
        assert len(call.body) <= MOST_BYTES
        return self.devices[call.path].decrypt(call.body)


def new_authority(file):
    """One that `REQUESTS_CA_BUNDLE=file` trusts."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(file)
    return authority
