"""The site with PostgreSQL behind a pooler, and with Redis behind TLS."""

import pytest
import trustme

from tests.support.servers import Redis, free_port, pgbouncer
from tests.support.sites import FIND_THE_TESTS, EmbeddedSite

PLAY_AND_ADMINISTER = f"""
{FIND_THE_TESTS}
import json
from tests.support.people import browser_of, member
admin = member("pooled", is_staff=True, is_superuser=True)
browser = browser_of(admin)
def post(path, **body):
    return browser.post(f"/api/v1{{path}}", body, content_type="application/json")
game = post("/games", kind="numbered", suits=1, number=1).json()["id"]
answers = [post(f"/games/{{game}}/moves", after=after, moves=["D"]) for after in range(3)]
answers.append(browser.get(f"/admin/accounts/player/{{admin.pk}}/change/"))
print(json.dumps([answer.status_code for answer in answers]))
"""
PREPARES = """
import json
from django.db import connection
connection.ensure_connection()
print(json.dumps(connection.connection.prepare_threshold is not None))
"""
USE_REDIS = """
import asyncio, json
from django.conf import settings
from django.core.cache import cache
from game.live import events, hub
from spider_site.celery import app
from spider_site.lib import rate_limits

def works(use):
    try:
        return bool(use())
    except Exception as error:
        assert "certificate verify failed" in str(error).lower(), error
        return False

print(json.dumps([works(use) for use in (
    lambda: app.send_task("game.deals.tasks.stock_up"),
    lambda: cache.client.get_client().ping(),
    lambda: rate_limits._limiter().storage.get("anything") == 0,
    lambda: events._redis(settings.REDIS_URL).ping(),
    lambda: asyncio.run(hub._connect().ping()),
)]))
"""


def test_the_site_works_through_pgbouncer_with_nothing_set(site, postgres, tmp_path):
    with pgbouncer(postgres) as port:
        url = f"postgres://spider@127.0.0.1:{port}/{site.database}"
        pooled = EmbeddedSite(tmp_path, DATABASE_URL=url, SPIDER_HOSTS="testserver")
        assert pooled.python(PLAY_AND_ADMINISTER) == [200] * 4
    assert site.python(PREPARES), "With no pooler, a move's statements are still prepared."


@pytest.fixture(scope="module")
def redis_with_tls(tmp_path_factory):
    """Its port, and the file of the authority that vouches for it as 127.0.0.1."""
    folder, authority, port = tmp_path_factory.mktemp("tls"), trustme.CA(), free_port()
    authority.cert_pem.write_to_path(folder / "authority")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "own")
    files = ["--tls-cert-file", folder / "own", "--tls-key-file", folder / "own"]
    server = Redis("--tls-port", str(port), "--tls-auth-clients", "no", *files).start()
    yield port, folder / "authority"
    server.kill()


@pytest.mark.parametrize(
    ("url", "is_trusted"),
    [
        ("rediss://127.0.0.1:{}/0", False),
        ("rediss://localhost:{}/0?ssl_ca_certs={}", False),
        ("rediss://127.0.0.1:{}/0?ssl_ca_certs={}", True),
    ],
    ids=["unknown authority", "wrong name", "vouched for"],
)
def test_every_use_of_redis_checks_its_certificate(redis_with_tls, tmp_path, url, is_trusted):
    site = EmbeddedSite(tmp_path, REDIS_URL=url.format(*redis_with_tls))
    assert site.python(USE_REDIS) == [is_trusted] * 5
