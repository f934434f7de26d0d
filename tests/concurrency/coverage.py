"""Finds every way of writing that the site offers, so that none can be left out of actions.py."""

import inspect
import re
from urllib.parse import urlsplit

from django.contrib import admin
from django.db import connection
from django.test import Client, RequestFactory
from django.urls import resolve

from tests.access.rules import RULES
from tests.access.scene import set_the_scene
from tests.access.test_every_route import ADMIN, ANY_ID, routes, send
from tests.concurrency.rounds import Run
from tests.support.people import browser_of, member

SAFE = {"GET", "HEAD", "OPTIONS"}
# Any request may note a visit in these.
BOOKKEEPING = {"accounts_player", "accounts_session"}


def way_of(request, body=()):
    """For "METHOD /path", its method and route. An action of the admin's also has its name."""
    method, path = request.replace("{today}", "2026-06-10").split()
    path = re.sub(r"\{\w+\}", ANY_ID, re.sub(r"\{\w+(_id|_seat|_36)\}", "1", path))
    route = resolve(urlsplit(path).path).route
    is_admins_action = route.startswith(ADMIN) and "action" in body
    return f"{method} {route} {body['action']}" if is_admins_action else f"{method} {route}"


def ways_of_writing(clock):
    return {*_unsafe_methods(), *_what_the_admin_allows(), *_reads_that_write(clock)}


def _unsafe_methods():
    yield from (way_of(f"{it.method} {it.path}") for it in RULES if it.method not in SAFE)
    for route, view in routes():
        if route.startswith(ADMIN):
            continue
        if hasattr(view, "cls"):
            yield from (f"{method} {route}" for method in set(view.cls().allowed_methods) - SAFE)
        elif hasattr(view, "view_class"):
            yield from [f"POST {route}"] * hasattr(view.view_class, "post")
        elif "POST" in inspect.getsource(view):
            yield f"POST {route}"


def _what_the_admin_allows():
    request = RequestFactory().get("/")
    request.user = member("operator", is_staff=True, is_superuser=True)
    for model, pages in admin.site._registry.items():
        prefix = f"POST {ADMIN}{model._meta.app_label}/{model._meta.model_name}/"
        yield from (f"{prefix} {action}" for action in pages.get_actions(request))
        yield from [f"{prefix}add/"] * pages.has_add_permission(request)
        yield from [f"{prefix}<path:object_id>/change/"] * pages.has_change_permission(request)
        yield from [f"{prefix}<path:object_id>/delete/"] * pages.has_delete_permission(request)


def _reads_that_write(clock):
    scene, client = set_the_scene(clock), Client()
    cookies = browser_of(scene.players["ada"]).cookies
    for rule in RULES:
        if rule.method == "GET":
            with connection.execute_wrapper(run := Run()):
                send(client, rule, scene, cookies)
            if run.written - BOOKKEEPING:
                yield way_of(f"GET {rule.path}")
