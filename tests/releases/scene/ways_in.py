"""Accounts that have no password."""

from contextlib import contextmanager

import httpx
from oidc_provider_mock import User, run_server_in_thread

from tests.accounts.authenticator import Authenticator


@contextmanager
def provider(site):
    """For single sign-on. Enter it before the site starts."""
    with run_server_in_thread(user_claims=[User(sub="1")]) as server:
        site.environment |= {
            "SPIDER_OIDC_URL": f"http://127.0.0.1:{server.server_port}",
            "SPIDER_OIDC_CLIENT_ID": "spider",
            "SPIDER_OIDC_SECRET": "secret",
        }
        yield


def sign_up_through_provider(person, name):
    url = person.send("POST", "/accounts/sso/").headers["Refresh"].partition("url=")[2]
    person.client.get(httpx.post(url, data={"sub": "1"}, trust_env=False).headers["Location"])
    person.submit("/accounts/sso/signup/", name=name)
    assert person.get("/me")["name"] == name


def keep_games_by_passkey(person):
    person.post("/guests", time_zone="UTC")
    device = Authenticator()
    device.origin = person.site.url
    person.post("/passkeys", credential=device.create(person.post("/passkeys/creation-options")))
