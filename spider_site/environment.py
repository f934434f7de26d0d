"""Reading settings from the environment. A wrong one stops any process with one line."""

import json
import os
import re
import sys
from collections.abc import Mapping
from typing import Any, NoReturn
from urllib.parse import SplitResult, quote, urlsplit

import environ
import limits

SMTPS_PORT = 465
_SWITCH = dict.fromkeys(("1", "true", "on", "yes", "y", "ok"), True) | dict.fromkeys(
    ("0", "false", "off", "no", "n", ""), False
)
_HOST = re.compile(r"\*|[\w.-]+|\[[0-9a-f:.]+\]", re.ASCII)
_PASSWORD = re.compile(r"(?P<before>[\w+]+://[^:/]*:)(?P<password>(?!.*\?\w+=.*@).*)(?=@)")


def refuse(cause: str) -> NoReturn:
    """Django, gunicorn and Celery would each print a traceback for any other exception."""
    raise SystemExit(cause)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name) or default


def switch(name: str) -> bool:
    if (word := text(name).strip().lower()) not in _SWITCH:
        refuse(f"{name} is {text(name)!r}. Set it to 1 or 0.")
    return _SWITCH[word]


def number(name: str, default: int, least: int = 0) -> int:
    try:
        if (value := int(text(name, str(default)))) >= least:
            return value
    except ValueError:
        pass
    refuse(f"{name} is {text(name)!r}. Set it to a whole number, {least} or more.")


def choice(name: str, default: str, *others: str) -> str:
    by_lower_case = {word.lower(): word for word in (default, *others)}
    if (word := text(name, default).strip().lower()) not in by_lower_case:
        refuse(f"{name} is {text(name)!r}. Set it to one of: {', '.join((default, *others))}.")
    return by_lower_case[word]


def host_names(name: str) -> list[str]:
    hosts = text(name).lower().replace(",", " ").split()
    for host in hosts:
        if not _HOST.fullmatch(host):
            refuse(f"{name} has {host!r}. List bare host names, with no http:// and no port.")
    return hosts


def public_url(name: str) -> str:
    """As a browser writes an origin: in lower case, with no default port and no last slash."""
    if not text(name):
        return ""
    url = _url(name, "https://spider.example.org", "http", "https")
    if not url.hostname or url.path.strip("/") or url.query or "@" in url.netloc:
        refuse(f"{name} must name a host and nothing after it, as in https://spider.example.org.")
    host = url.netloc.lower().removesuffix(":443" if url.scheme == "https" else ":80")
    if not host.isascii():
        refuse(f"{name} must give its host name in the form that begins with xn--.")
    return f"{url.scheme}://{host}"


def database(name: str) -> dict[str, Any]:
    schemes = [
        scheme
        for scheme, engine in environ.Env.DB_SCHEMES.items()
        if engine.endswith((".postgresql", ".sqlite3"))
    ]
    return dict(environ.Env.db_url_config(_checked(name, "postgres://user:pw@host/name", *schemes)))


def redis_url(name: str) -> str:
    return text(name) and _checked(name, "redis://host:6379/0", "redis", "rediss", "unix")


def mail(name: str) -> dict[str, Any]:
    url = _checked(name, "smtp+tls://user:password@host:587", *environ.Env.EMAIL_SCHEMES)
    config = dict(environ.Env.email_url_config(url))
    if config["EMAIL_BACKEND"].endswith(".smtp.EmailBackend"):
        config["EMAIL_BACKEND"] = "spider_site.server.mail.EmailBackend"
    if config.get("EMAIL_USE_TLS") and config["EMAIL_PORT"] == SMTPS_PORT:
        # That port speaks TLS from the first byte, and would never answer STARTTLS.
        config |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return config


def rate_limits(name: str, defaults: Mapping[str, str]) -> dict[str, str]:
    try:
        changes = json.loads(text(name, "{}"))
        for limit in changes.values():
            limits.parse_many(limit)
    except (ValueError, AttributeError, TypeError):
        refuse(f'{name} must be JSON such as {{"guests": "500/minute;2000/day"}}.')
    if unknown := changes.keys() - defaults.keys():
        known = ", ".join(defaults)
        print(f"{name} names {min(unknown)!r}, which is none of: {known}.", file=sys.stderr)
    return {**defaults, **changes}


def _checked(name: str, example: str, *schemes: str) -> str:
    _url(name, example, *schemes)
    return _with_password_escaped(text(name))


def _url(name: str, example: str, *schemes: str) -> SplitResult:
    """The message never repeats the value, which may hold a password."""
    try:
        url = urlsplit(_with_password_escaped(text(name)))
        if url.scheme in schemes and url.port != 0:
            return url
    except ValueError:
        pass
    refuse(f"{name} can't be read. Write it like {example}.")


def _with_password_escaped(url: str) -> str:
    """People paste passwords with / or # in them as they are."""
    url = url.strip()
    if found := _PASSWORD.match(url):
        return found["before"] + quote(found["password"], safe="%") + url[found.end() :]
    return url
