"""Web Push: RFC 8030, with the encryption of RFC 8291 and the VAPID of RFC 8292."""

import datetime
import json
import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from http import HTTPStatus
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.utils import timezone
from django.utils.http import parse_http_date_safe, urlsafe_base64_encode

from leaderboards.notices.channels.senders import TIMEOUT_SECONDS, NotSent
from leaderboards.notices.models import PushKey, PushSubscription

if TYPE_CHECKING:
    import requests

AT_ONCE = 32
LONGEST_WAIT_SECONDS = 24 * 3600
# So strict that no two parsers can disagree about the host.
_ENDPOINT = re.compile(r"https://([a-z0-9.-]+(?::[0-9]{1,5})?)/[\w\-.~%:/?=&+]*", re.ASCII)


class Gone(Exception):
    """The subscription has ended."""


def service_of(endpoint: str) -> str | None:
    """Its host, if that is a known push service."""
    found = _ENDPOINT.fullmatch(endpoint)
    if found and any(fnmatchcase(found[1], known) for known in settings.PUSH_SERVICES):
        return found[1]
    return None


def private_key() -> str:
    """It is made when it is first asked for."""

    def new_key() -> str:
        key = ec.generate_private_key(ec.SECP256R1())
        form = (serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8)
        return key.private_bytes(*form, serialization.NoEncryption()).decode()

    return PushKey.objects.get_or_create(pk=1, defaults={"private_pem": new_key})[0].private_pem


def public_key() -> str:
    """As a browser takes it."""
    key = serialization.load_pem_private_key(private_key().encode(), None).public_key()
    form = (serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(key.public_bytes(*form))


def send(
    to: PushSubscription,
    content: Mapping[str, str],
    until: datetime.datetime,
    key: str,
    origin: str,
) -> None:
    """The service keeps it for a device that is off, but no longer than `until`."""
    import requests
    from pywebpush import WebPusher
    from urllib3.exceptions import ConnectTimeoutError

    if not (service := service_of(to.endpoint)):
        raise Gone("It is no longer a known push service.")
    now = timezone.now()
    if to.wait_until and to.wait_until > now:
        raise NotSent("Its service has asked for a rest.", to.wait_until)
    signed = _signed(key, service, origin, now.replace(minute=0, second=0, microsecond=0))
    keys = {"p256dh": to.p256dh, "auth": to.auth}
    try:
        answer = WebPusher({"endpoint": to.endpoint, "keys": keys}, _session()).send(
            json.dumps(content, ensure_ascii=False),
            signed | {"Topic": content["tag"]},
            ttl=max(int((until - now).total_seconds()), 0),
            timeout=TIMEOUT_SECONDS,
        )
    except requests.RequestException as error:
        # Its own words would put the endpoint in the log.
        cause = getattr(error.args[0], "reason", None) if error.args else None
        fault = NotSent if isinstance(cause, ConnectTimeoutError) else OSError
        raise fault(type(error).__name__) from None
    assert isinstance(answer, requests.Response)
    status = answer.status_code
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        raise Gone(status)
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        raise NotSent(status, _retry_at(answer.headers.get("Retry-After", "")))
    if status >= HTTPStatus.MULTIPLE_CHOICES:  # such as 413, which a second try would get too
        raise OSError(status)


def _retry_at(header: str) -> datetime.datetime | None:
    """From seconds, or from a date."""
    now = timezone.now()
    if re.fullmatch("[0-9]{1,18}", header):
        seconds = float(header)
    elif date := parse_http_date_safe(header):
        seconds = date - now.timestamp()
    else:
        return None
    return now + datetime.timedelta(seconds=min(max(seconds, 1), LONGEST_WAIT_SECONDS))


@lru_cache(64)
def _signed(key: str, service: str, origin: str, hour: datetime.datetime) -> dict[str, str]:
    """One token serves for an hour, as Apple asks."""
    from py_vapid import Vapid

    signer = Vapid(serialization.load_pem_private_key(key.encode(), None), {"no-strict": True})
    expires = hour + datetime.timedelta(hours=12)
    claims = {"aud": f"https://{service}", "sub": f"https://{urlsplit(origin).hostname}"}
    return dict(signer.sign(claims | {"exp": int(expires.timestamp())}))


@cache
def _session() -> "requests.Session":
    import requests

    session = requests.Session()
    session.max_redirects = 0
    session.mount("https://", requests.adapters.HTTPAdapter(pool_maxsize=AT_ONCE))
    return session
