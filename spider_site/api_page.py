"""The OpenAPI description as a page to read."""

import re
from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.gzip import gzip_page

from spider_site.lib.pages import page
from spider_site.server.openapi import description

Schema = dict[str, Any]


class Kind(NamedTuple):
    """A value's type: plain words, or the name of an object that is described further down."""

    name: str
    is_object: bool = False
    is_list: bool = False


class Field(NamedTuple):
    name: str
    kind: Kind
    about: SafeString


class Route(NamedTuple):
    method: str
    path: str
    about: SafeString
    query: list[Field]
    body: list[Field]
    answers: dict[str, Kind | None]


@gzip_page
@page
def api_page(request: HttpRequest) -> HttpResponse:
    return render(request, "about/api.html", _contents())


@cache
def _contents() -> dict[str, Any]:
    objects = description()["components"]["schemas"]
    subjects: defaultdict[str, list[Route]] = defaultdict(list, games=[], me=[])  # these lead
    for path, operations in description()["paths"].items():
        for method, operation in operations.items():
            subjects[operation["tags"][0]].append(_route(method, path, operation, objects))
    return {
        "subjects": dict(subjects),
        "objects": {name: _fields(schema) for name, schema in objects.items()},
    }


def _route(method: str, path: str, operation: Schema, objects: dict[str, Schema]) -> Route:
    query = [each for each in operation.get("parameters", []) if each["in"] == "query"]
    body = _content(operation.get("requestBody", {}))
    answers = operation["responses"].items()
    return Route(
        method.upper(),
        path.removeprefix("/api/v1"),
        _prose(operation),
        [Field(each["name"], _kind(each["schema"]), _prose(each)) for each in query],
        _fields(objects.get(body.name, {})) if body else [],
        {status: _content(answer) for status, answer in answers if status != "default"},
    )


def _fields(schema: Schema) -> list[Field]:
    properties = schema.get("properties", {})
    return [Field(name, _kind(each), _prose(each)) for name, each in properties.items()]


def _content(message: Schema) -> Kind | None:
    content = message.get("content", {}).get("application/json")
    return _kind(content["schema"]) if content else None


def _kind(schema: Schema) -> Kind:
    if "allOf" in schema:
        return _kind(schema["allOf"][0])
    if "$ref" in schema:
        return Kind(schema["$ref"].rpartition("/")[2], is_object=True)
    if "items" in schema:
        return _kind(schema["items"])._replace(is_list=True)
    choices = [str(choice) for choice in schema.get("enum", []) if choice is not None]
    choices = choices or [schema.get("format") or schema.get("type", "any")]
    return Kind(" | ".join([*choices, "null"] if schema.get("nullable") else choices))


def _prose(schema: Schema) -> SafeString:
    """Without the list that the generator makes of an enum's values, which its type shows."""
    text = re.sub(r"(?m)^\* .*", "", schema.get("description", ""))
    return mark_safe(re.sub(r"`(.+?)`", r"<code>\1</code>", escape(text.strip())))
