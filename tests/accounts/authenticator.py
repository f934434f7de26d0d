"""The browser's half of a passkey, for tests that have no browser."""

import hashlib
import json
import secrets

import cbor2
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from webauthn.helpers import bytes_to_base64url

USER_VERIFIED, HAS_CREDENTIAL = 0x05, 0x40


class Authenticator:
    """It holds one passkey."""

    def __init__(self):
        self.id, self.key = secrets.token_bytes(16), Ed25519PrivateKey.generate()
        self.origin = "http://testserver"

    def create(self, options):
        # COSE's numbers for an Ed25519 key.
        public = cbor2.dumps({1: 1, 3: -8, -1: 6, -2: self.key.public_key().public_bytes_raw()})
        credential = bytes(16) + len(self.id).to_bytes(2) + self.id + public
        data = _header(options["rp"]["id"], USER_VERIFIED | HAS_CREDENTIAL) + credential
        return self._answer(
            clientDataJSON=self._client_data("webauthn.create", options),
            attestationObject=cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": data}),
        )

    def get(self, options):
        data = _header(options["rpId"], USER_VERIFIED)
        client = self._client_data("webauthn.get", options)
        signature = self.key.sign(data + hashlib.sha256(client).digest())
        return self._answer(clientDataJSON=client, authenticatorData=data, signature=signature)

    def _client_data(self, kind, options):
        facts = {"type": kind, "challenge": options["challenge"], "origin": self.origin}
        return json.dumps(facts).encode()

    def _answer(self, **parts):
        id = bytes_to_base64url(self.id)
        response = {name: bytes_to_base64url(part) for name, part in parts.items()}
        return json.dumps({"id": id, "rawId": id, "type": "public-key", "response": response})


def _header(host, flags):
    return hashlib.sha256(host.encode()).digest() + bytes([flags]) + bytes(4)
