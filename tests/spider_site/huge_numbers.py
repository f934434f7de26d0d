"""Puts 19 nines in place of each number that any route takes. It runs on either database."""

from dataclasses import replace
from urllib.parse import urlsplit

import time_machine
from django.test import Client
from django.urls import resolve

from spider_site.server.openapi import description
from tests.access.rules import RULES
from tests.access.scene import set_the_scene
from tests.access.test_every_route import send
from tests.support.people import browser_of

HUGE = int("9" * 19)
IN_A_PAGES_QUERY = ["page"]


def wrong_answers():
    with time_machine.travel(0) as traveller:
        scene = set_the_scene(traveller)
        client, cookies = Client(raise_request_exception=False), browser_of(scene.players["ada"])
        sent = [
            (*send(client, rule, scene, cookies.cookies), allowed)
            for plain in RULES
            for rule, allowed in _variants(plain, plain.path.format(**scene.names))
        ]
    assert len(sent) > 100
    return [
        f"{request}: {response.status_code}"
        for response, request, allowed in sent
        if response.status_code not in allowed
    ]


def _variants(rule, address):
    path = urlsplit(address).path
    match, segments = resolve(path), path.split("/")
    numbers = {str(value) for value in match.kwargs.values() if isinstance(value, int)}
    for at, segment in enumerate(segments):
        if segment in numbers:
            huge = "/".join([*segments[:at], str(HUGE), *segments[at + 1 :]])
            yield replace(rule, path=huge), [404]
    for field in _integer_fields(rule.method, path):
        for number in (HUGE, -HUGE):
            yield replace(rule, body=(rule.body or {}) | {field: number}), range(200, 500)


def _integer_fields(method, path):
    if not path.startswith("/api/"):
        return IN_A_PAGES_QUERY if method == "GET" and path.startswith("/records") else []
    for template, operations in description()["paths"].items():
        if _fits(template, path) and (operation := operations.get(method.lower())):
            given = operation.get("parameters", [])
            fields = {each["name"]: each["schema"] for each in given if each["in"] == "query"}
            for content in operation.get("requestBody", {}).get("content", {}).values():
                name = content["schema"].get("$ref", "").rpartition("/")[2]
                fields |= description()["components"]["schemas"].get(name, {}).get("properties", {})
            return [name for name, schema in fields.items() if schema.get("type") == "integer"]
    return []


def _fits(template, path):
    wanted, given = template.split("/"), path.split("/")
    return len(wanted) == len(given) and all(
        part == other or part.startswith("{") for part, other in zip(wanted, given, strict=True)
    )
