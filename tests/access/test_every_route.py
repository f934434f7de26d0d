"""Walks every route as a visitor, a guest, a stranger, a blocked player and a friend."""

import copy
import re
from collections import defaultdict
from urllib.parse import urlsplit

from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from tests.access.rules import RULES, VIEWERS
from tests.access.scene import set_the_scene
from tests.support.people import become_guest, browser_of, member

ADMIN = "admin/"
ANY_ID = "00000000-0000-0000-0000-000000000000"


def routes(patterns=None, prefix=""):
    """Each route as `resolve` names it, with its view."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        own = str(each.pattern)
        route = prefix + own.removeprefix("^") if prefix else own
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        else:
            yield route, each.callback


def test_every_route_and_every_method_of_the_api_has_a_rule():
    ruled = defaultdict(set)
    for rule in RULES:
        path = rule.path.replace("{today}", "2026-06-10")
        path = re.sub(r"\{\w+(_id|_seat|_36)\}", "1", path)
        ruled[resolve(urlsplit(re.sub(r"\{\w+\}", ANY_ID, path)).path).route].add(rule.method)

    unruled = []
    for route, view in routes():
        methods = set(view.cls().allowed_methods) - {"OPTIONS"} if hasattr(view, "cls") else set()
        if not route.startswith(ADMIN) and not (ruled[route] and methods <= ruled[route]):
            unruled.append(route)
    assert unruled == [], "Say in tests/access/rules.py who may see these."


def send(client, rule, scene, cookies):
    """Whatever the request changes is taken back, so that each meets the same scene."""
    client.cookies = copy.deepcopy(cookies)
    path = rule.path.format(**scene.names)
    body = {
        field: value.format(**scene.names) if isinstance(value, str) else value
        for field, value in (rule.body or {}).items()
    }
    is_json = path.startswith("/api/") and rule.method != "GET"
    options = {"content_type": "application/json"} if is_json else {}
    with transaction.atomic():
        response = getattr(client, rule.method.lower())(path, body or None, **options)
        transaction.set_rollback(True)
    return response, f"{path} {body}"


def status_of(response):
    to_sign_in = response.get("Location", "").startswith("/accounts/login/")
    return "sign-in" if to_sign_in else str(response.status_code)


def test_each_sees_only_what_they_should(db, client, time_machine):
    scene = set_the_scene(time_machine)
    cookies = {
        who: (browser_of(player) if player else Client()).cookies
        for who, player in scene.players.items()
    }
    faults, seen_by_ada = [], set()
    for rule in RULES:
        for viewer in VIEWERS:
            response, request = send(client, rule, scene, cookies[viewer])
            status, *allowed = rule.outcomes[viewer].split()
            # An answer may repeat what it was asked.
            repeated = {label for label, mark in scene.marks.items() if mark in request}
            seen = scene.marks_in(response) - (repeated - set(allowed))
            if (status_of(response), seen) != (status, set(allowed)):
                got = " ".join([status_of(response), *sorted(seen)])
                faults.append(f"{rule.method} {rule.path} gave the {viewer} {got}")

        response, _ = send(client, rule, scene, cookies["ada"])
        seen_by_ada |= scene.marks_in(response)
        if response.status_code != rule.ada if rule.ada else response.status_code >= 400:
            faults.append(f"{rule.method} {rule.path} gave Ada {response.status_code}")

    assert not faults, "\n".join(faults)
    # Which also shows that a mark is found where it is present.
    assert set(scene.marks) - seen_by_ada == {"shy", "open-cards", "event-cards", "daily-salt"}


def test_no_page_of_the_admin_opens_to_a_player(db):
    guest = Client()
    become_guest(guest)
    pages = [route for route, _ in routes() if route.startswith(ADMIN)]
    assert "admin/leaderboards/result/" in pages
    for client in (Client(), guest, browser_of(member("ada"))):
        for route in pages:
            path = "/" + re.sub(r"\(\?P<.*|<[^>]*>", "1", route)
            response = client.get(path, follow=True)
            last_path = response.request["PATH_INFO"]
            assert response.status_code == 403 or last_path == "/accounts/login/", path
