"""Carries out a form or an action once, however often it is sent, and repeats its answer.

Django masks the CSRF token afresh for each page that it draws. So a form with the same token and
the same values is the same form sent again. A call to the API says so with `Idempotency-Key`.

This stands outside the session and CSRF middleware. A repeat of a sign-up carries cookies that
the first copy has replaced, and must get the new ones where those two would turn it away.
"""

import base64
import json
import logging
import zlib
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import salted_hmac

from accounts.services import idempotency
from spider_site.lib.errors import error_response
from spider_site.lib.pages import is_api
from spider_site.lib.refusals import TryLater

logger = logging.getLogger(__name__)


class RepeatMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not (content := _content(request)):
            return self.get_response(request)
        digest, sender = _digest("request", content).hex(), _sender(request.COOKIES)
        # An answer may hold a session or a new token. Only the request itself can open it.
        cipher = Fernet(base64.urlsafe_b64encode(_digest("answer", content)))
        try:
            earlier = idempotency.claim(digest, sender)
        except TryLater as refusal:
            return _still_busy(request, refusal)
        if earlier is None:
            return self._carry_out(request, digest, cipher)
        if sender in (earlier.sender, earlier.sender_after):
            return _unpack(cipher.decrypt(earlier.answer))
        # Another browser, or one that has signed out since: the usual checks decide.
        return self.get_response(request)

    def _carry_out(self, request: HttpRequest, digest: str, cipher: Fernet) -> HttpResponse:
        writes = _Writes()
        with connection.execute_wrapper(writes):
            response = self.get_response(request)
        status = response.status_code
        try:
            # A refusal, or a form that came back with its errors, can be tried again.
            if status >= HTTPStatus.BAD_REQUEST or (status == HTTPStatus.OK and not writes.seen):
                idempotency.release(digest)
            else:
                cookies = request.COOKIES | {name: c.value for name, c in response.cookies.items()}
                answer = cipher.encrypt(_pack(response)).decode()
                idempotency.keep(digest, _sender(cookies), answer, redirects="Location" in response)
        except DatabaseError as error:
            logger.warning("An answer goes out without its idempotency record: %s", error)
        return response


class _Writes:
    seen = False

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        self.seen |= sql.startswith(("INSERT", "UPDATE", "DELETE"))
        return execute(sql, *arguments)


def _content(request: HttpRequest) -> list[Any] | None:
    """All that makes two requests the same, or None if a repeat can't be told from a new one."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return None
    if not is_api(request):
        is_form = "csrfmiddlewaretoken" in request.POST
        return [request.get_full_path(), sorted(request.POST.lists())] if is_form else None
    if key := request.META.get("HTTP_IDEMPOTENCY_KEY"):
        token = request.headers.get("Authorization")
        return [request.method, request.get_full_path(), key, token, request.body.hex()]
    return None


def _sender(cookies: dict[str, str]) -> str:
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    return _digest("sender", [cookies.get(name, "") for name in names]).hex()


def _digest(purpose: str, parts: list[Any]) -> bytes:
    return salted_hmac(f"repeats.{purpose}", json.dumps(parts), algorithm="sha256").digest()


def _pack(response: HttpResponse) -> bytes:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    parts = response.status_code, dict(response.items()), cookies, response.content.hex()
    return zlib.compress(json.dumps(parts).encode())


def _unpack(packed: bytes) -> HttpResponse:
    status, headers, cookies, content = json.loads(zlib.decompress(packed))
    response = HttpResponse(bytes.fromhex(content), status=status, headers=headers)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response


def _still_busy(request: HttpRequest, refusal: TryLater) -> HttpResponse:
    status = refusal.status_code
    if is_api(request):
        return error_response(status, refusal.default_code, refusal.detail, refusal.wait)
    response = render(request, "refused.html", {"reason": refusal.detail}, status=status)
    response["Retry-After"] = refusal.wait
    return response
