"""Answers that may be long, made a part at a time with no cursor held open between parts."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

Row = TypeVar("Row")

ROWS_AT_A_TIME = 100
SENT_WHOLE_UP_TO = 200_000

_as_json = DjangoJSONEncoder().encode


def in_batches(rows: QuerySet[Any, Row]) -> Iterator[Row]:
    """The rows in their order. `QuerySet.iterator` would break behind a connection pooler."""
    keys = iter(rows.values_list("pk", flat=True))
    while some := list(itertools.islice(keys, ROWS_AT_A_TIME)):
        yield from rows.filter(pk__in=some)


def json_parts(document: dict[str, Any]) -> Iterator[str]:
    """A value that is an iterator is written as a list, an item at a time."""
    yield "{"
    for place, (key, value) in enumerate(document.items()):
        yield f"{', ' if place else ''}{_as_json(key)}: "
        if isinstance(value, Iterator):
            yield "["
            yield from (f"{', ' if at else ''}{_as_json(item)}" for at, item in enumerate(value))
            yield "]"
        else:
            yield _as_json(value)
    yield "}"


def download(parts: Iterable[str], name: str, content_type: str) -> HttpResponseBase:
    """A short file is sent whole, so that a failure gets an error and not half a file."""
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    rest, start = iter(parts), ""
    for part in rest:
        start += part
        if len(start) > SENT_WHOLE_UP_TO:
            streamed = itertools.chain([start], rest)
            return StreamingHttpResponse(streamed, content_type=content_type, headers=headers)
    return HttpResponse(start, content_type=content_type, headers=headers)
