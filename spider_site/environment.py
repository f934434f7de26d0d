"""django-environ, and the casts that check a setting. A wrong one stops any process with one line.

A cast raises `ValueError` with the cure. It never repeats a URL, which may hold a password.
"""

import ipaddress
import json
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import SplitResult, parse_qs, quote, urlsplit

import environ
import limits

SMTPS_PORT = 465
_FALSE_STRINGS = ("0", "false", "off", "no", "n")
_HOST = re.compile(r"\*|[\w.-]+|\[[0-9a-f:.]+\]", re.ASCII)
_PASSWORD = re.compile(r"(?P<before>[\w+]+://[^:/]*:)(?P<password>(?!.*\?\w+=.*@).*)(?=@)")


def refuse(cause: str) -> NoReturn:
    """Django, gunicorn and Celery would each print a traceback for any other exception."""
    raise SystemExit(cause)


class Env(environ.Env):  # type: ignore[misc]
    def get_value(self, var: str, cast: Any = None, default: Any = None, **options: Any) -> Any:
        """An empty variable is unset, as compose leaves it. A value that begins with $ is itself:
        django-environ would look up another variable, and so drop a SECRET_KEY without a word."""
        if not (text := self.ENVIRON.get(var)):
            return default
        try:
            return self.parse_value(text, cast)
        except ValueError as cure:
            refuse(f"{var} {cure}")


env = Env()


def switch(text: str) -> bool:
    """`env.bool` would take a mistyped word for off."""
    if text.strip().lower() not in (*Env.BOOLEAN_TRUE_STRINGS, *_FALSE_STRINGS):
        raise ValueError(f"is {text!r}. Set it to 1 or 0.")
    return bool(Env.parse_value(text, bool))


def at_least(least: int) -> Callable[[str], int]:
    def cast(text: str) -> int:
        with suppress(ValueError):
            if int(text) >= least:
                return int(text)
        raise ValueError(f"is {text!r}. Set it to a whole number, {least} or more.")

    return cast


def one_of(*words: str) -> Callable[[str], str]:
    def cast(text: str) -> str:
        for word in words:
            if word.lower() == text.strip().lower():
                return word
        raise ValueError(f"is {text!r}. Set it to one of: {', '.join(words)}.")

    return cast


def folder(text: str) -> Path:
    return Path(text).expanduser().absolute()


def host_names(text: str) -> list[str]:
    hosts = text.lower().replace(",", " ").split()
    for host in hosts:
        if not _HOST.fullmatch(host):
            raise ValueError(f"has {host!r}. List bare host names, with no http:// and no port.")
    return hosts


def networks(text: str) -> list[str]:
    found = text.replace(",", " ").split()
    try:
        return found if found == ["*"] else [str(ipaddress.ip_network(each)) for each in found]
    except ValueError:
        raise ValueError(f"is {text!r}. List addresses, as in 127.0.0.1, 10.0.0.0/8.") from None


def origin(text: str) -> str:
    """As a browser writes it: in lower case, with no default port and no last slash."""
    example = "https://spider.example.org"
    url = _split(text, example, "http", "https")
    if not url.hostname or url.path.strip("/") or url.query or "@" in url.netloc:
        raise ValueError(f"must name a host and nothing after it, as in {example}.")
    host = url.netloc.lower().removesuffix(":443" if url.scheme == "https" else ":80")
    if not host.isascii():
        raise ValueError("must give its host name in the form that begins with xn--.")
    return f"{url.scheme}://{host}"


def issuer(text: str) -> str:
    """The provider's answers are believed because they come over TLS."""
    example = "https://id.example.org/realms/home"
    url = _split(text, example, "http", "https")
    is_local = url.hostname in ("localhost", "127.0.0.1", "::1")
    if not url.hostname or (url.scheme == "http" and not is_local):
        raise ValueError(f"must begin with https://, as in {example}.")
    return text.strip().rstrip("/")


def database(text: str) -> dict[str, Any]:
    engines = (".postgresql", ".sqlite3")
    schemes = [scheme for scheme, engine in Env.DB_SCHEMES.items() if engine.endswith(engines)]
    return dict(Env.db_url_config(_checked(text, "postgres://user:pw@host/name", *schemes)))


def redis_url(text: str) -> str:
    url = _checked(text, "redis://host:6379/0", "redis", "rediss")
    # Celery would fail at its first task.
    if not all(option.startswith("ssl_") for option in parse_qs(urlsplit(url).query)):
        raise ValueError("takes no option after its ? but those that begin with ssl_.")
    return url


def mail(text: str) -> dict[str, Any]:
    url = _checked(text, "smtp+tls://user:password@host:587", *Env.EMAIL_SCHEMES)
    config = dict(Env.email_url_config(url))
    if config["EMAIL_BACKEND"].endswith(".smtp.EmailBackend"):
        config["EMAIL_BACKEND"] = "spider_site.server.mail.EmailBackend"
    if config.get("EMAIL_USE_TLS") and config["EMAIL_PORT"] == SMTPS_PORT:
        # That port speaks TLS from the first byte, and would never answer STARTTLS.
        config |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return config


def changes_to(defaults: Mapping[str, str]) -> Callable[[str], dict[str, str]]:
    def cast(text: str) -> dict[str, str]:
        try:
            changes = json.loads(text)
            for limit in changes.values():
                limits.parse_many(limit)
        except (ValueError, AttributeError, TypeError):
            raise ValueError('must be JSON such as {"guests": "500/minute;2000/day"}.') from None
        # Not fatal, since an upgrade may have removed a limit that the operator had changed.
        if unknown := changes.keys() - defaults.keys():
            known = ", ".join(defaults)
            print(f"There is no rate limit {min(unknown)!r}. There are: {known}.", file=sys.stderr)
        return {**defaults, **changes}

    return cast


def _checked(text: str, example: str, *schemes: str) -> str:
    _split(text, example, *schemes)
    return _with_password_escaped(text)


def _split(text: str, example: str, *schemes: str) -> SplitResult:
    with suppress(ValueError):
        url = urlsplit(_with_password_escaped(text))
        if url.scheme in schemes and url.port != 0:
            return url
    raise ValueError(f"can't be read. Write it like {example}.")


def _with_password_escaped(url: str) -> str:
    """People paste passwords with / or # in them as they are."""
    url = url.strip()
    if found := _PASSWORD.match(url):
        return found["before"] + quote(found["password"], safe="%") + url[found.end() :]
    return url
