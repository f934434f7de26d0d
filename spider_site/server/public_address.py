"""The address that visitors use, and what to say when a host name or a proxy is set up wrongly."""

import logging
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from spider_site.embedded.addresses import hosts_at
from spider_site.lib.errors import error_response
from spider_site.lib.pages import is_api

logger = logging.getLogger(__name__)

THIS_MACHINE = ("127.0.0.1", "::1", "::ffff:127.0.0.1")
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
ADDRESSES_ARE_HIDDEN = (
    "Visitors come through a proxy at %s, and all share its address and so its rate limits. "
    "Have it set X-Forwarded-For to the visitor's address, which Caddy does by itself and nginx "
    "with `proxy_set_header X-Forwarded-For $remote_addr;`. Then put the proxy's address in "
    "FORWARDED_ALLOW_IPS."
)


class PublicAddressMiddleware:
    """With SPIDER_URL set, a proxy needn't pass on the host name or the scheme."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.has_warned = False

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            host = _host_of(request)
        except DisallowedHost:
            words = _(
                "This site doesn't answer to the name “%(name)s”. If you run it, "
                "set SPIDER_URL to its address, or add the name to SPIDER_HOSTS."
            )
            return _misconfigured(request, words % {"name": request.headers.get("Host", "")[:100]})
        peer, scheme = request.META.get("REMOTE_ADDR"), request.headers.get("X-Forwarded-Proto")
        # Unlike an address, a made-up scheme gains a visitor nothing.
        if scheme == "https" and peer in THIS_MACHINE:
            request.META["wsgi.url_scheme"] = scheme
        if settings.PUBLIC_URL:
            _make_public(request, host)
        elif settings.LISTENS_ON and peer in THIS_MACHINE and not is_api(request):
            _link_for_other_devices(request, host, settings.LISTENS_ON)
        if not self.has_warned and proxy_hides_the_visitor(request):
            self.has_warned = True
            logger.warning(ADDRESSES_ARE_HIDDEN, peer)
        is_unsaid = "X-Forwarded-For" in request.headers and scheme != "http"
        if settings.SECURE_SSL_REDIRECT and not request.is_secure() and is_unsaid:
            return _misconfigured(request, _scheme_is_lost())  # or it would redirect for ever
        return self.get_response(request)


def _host_of(request: HttpRequest) -> str:
    try:
        return request.get_host()
    except DisallowedHost:
        if not settings.LISTENS_ON:
            raise
    # The router may have given this machine an address since the site started.
    settings.ALLOWED_HOSTS.extend(set(hosts_at(settings.LISTENS_ON)) - set(settings.ALLOWED_HOSTS))
    return request.get_host()


def _link_for_other_devices(request: HttpRequest, host: str, bound: str) -> None:
    """A link to localhost would be of no use to the phone that it is sent to."""
    name, port = split_domain_port(host)
    if name in LOOPBACK_NAMES and not request.is_secure():
        # What `build_absolute_uri` begins with. The host stays, for cookies' and CSRF's sake.
        origin = f"http://{hosts_at(bound)[0]}:{port}".removesuffix(":")
        request._current_scheme_host = origin  # type: ignore[attr-defined]


def proxy_hides_the_visitor(request: HttpRequest) -> bool:
    peer = request.META.get("REMOTE_ADDR", "")
    if forwarded_for := request.headers.get("X-Forwarded-For"):
        return peer not in forwarded_for  # uvicorn would have taken it from there
    if request.is_secure():
        return True  # the site itself never speaks TLS
    name = split_domain_port(request.META.get("HTTP_HOST", "localhost"))[0]
    return peer in THIS_MACHINE and name not in LOOPBACK_NAMES


def _make_public(request: HttpRequest, host: str) -> None:
    public = urlsplit(settings.PUBLIC_URL)
    if request.headers.get("Origin") == f"http://{host}" and host != public.netloc:
        return  # the operator, who has come straight to the port
    name = split_domain_port(host)[0]
    if name == public.hostname or not validate_host(name, settings.LISTED_HOSTS):
        request.META["HTTP_HOST"] = public.netloc
    request.META["wsgi.url_scheme"] = public.scheme


def proxy_fault(request: HttpRequest) -> str | None:
    """Why a form failed its CSRF check, if the way that the site is hosted is to blame."""
    origin, own = request.headers.get("Origin"), f"{request.scheme}://{request.get_host()}"
    if origin in (None, own):
        return None
    if origin == "null":
        return _(
            "Your browser didn't say which page this came from. If you run this site, "
            "stop its proxy from sending “Referrer-Policy: no-referrer”."
        )
    if origin == f"https://{request.get_host()}":
        return _scheme_is_lost()
    return _(
        "This came from a page at %(origin)s, but the site takes its address to be %(own)s. "
        "If you run it and the first is right, set SPIDER_URL to that."
    ) % {"origin": str(origin)[:100], "own": own}


def _scheme_is_lost() -> str:
    return _(
        "This site doesn't know that it is behind HTTPS. If you run it, "
        "set SPIDER_URL to its address, beginning with https://."
    )


def _misconfigured(request: HttpRequest, reason: str) -> HttpResponse:
    _log_once(reason)
    if is_api(request):
        return error_response(400, "bad_request", reason)
    return HttpResponse(render_to_string("misconfigured.html", {"reason": reason}), status=400)


@lru_cache(100)
def _log_once(line: str) -> None:
    logger.warning("%s", line)
