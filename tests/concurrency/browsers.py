"""Requests, written as templates, and the browsers that send them through the whole of Django."""

import threading
from http.cookies import SimpleCookie

from django.test import Client

_of_this_thread = threading.local()


def send(cookies, request, body=None):
    """Sends "METHOD /path" as JSON or as a form, and keeps the answer's cookies in `cookies`."""
    if not hasattr(_of_this_thread, "client"):
        _of_this_thread.client = Client(raise_request_exception=False)
    client, (method, path) = _of_this_thread.client, request.split()
    client.cookies = SimpleCookie(cookies)
    is_json = path.startswith("/api/") and method != "GET"
    options = {"content_type": "application/json"} if is_json else {}
    response = getattr(client, method.lower())(path, body or {}, **options)
    cookies.update({name: cookie.value for name, cookie in client.cookies.items()})
    return response


def filled(template, names):
    """A text that is one placeholder and no more stands for that value, of whatever type."""
    if isinstance(template, dict):
        return {key: filled(value, names) for key, value in template.items()}
    if isinstance(template, str):
        whole = template.removeprefix("{").removesuffix("}")
        return names[whole] if whole != template and whole in names else template.format(**names)
    return template


class Browser:
    """For setting the scene, where every request must succeed."""

    def __init__(self):
        self.cookies, self.names = {}, {}

    def page(self, request, **body):
        response = send(self.cookies, request, body)
        assert response.status_code < 400, (
            f"{request}: {response.status_code} {response.text[:300]}"
        )
        return response

    def api(self, request, **body):
        return self.page(request.replace(" ", " /api/v1"), **body).json()
