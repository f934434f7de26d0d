import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.servers import POSTGRES, REDIS, chromium
from tests.support.sites import Site

# Playwright's synchronous API leaves an event loop running in the main thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgres():
    yield POSTGRES.start()
    POSTGRES.close()


@pytest.fixture(scope="session")
def redis_server():
    yield REDIS.start()
    REDIS.kill()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(postgres, redis_server):
    """pytest-django asks for this before it makes the test database."""


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The whole server is thrown away, so there is no need to drop a database in it first."""
    return True


@pytest.fixture(autouse=True)
def empty_redis():
    yield
    if REDIS.process and REDIS.process.running:
        REDIS.empty()


@pytest.fixture
def player(db, django_user_model):
    return django_user_model.objects.create_user("ada")


@pytest.fixture
def api(player):
    """An API client signed in as `player`."""
    from tests.support.games import client_of

    return client_of(player)


@pytest.fixture(scope="session")
def site(postgres, tmp_path_factory):
    """One running site for every test that leaves its processes alone. Its data is shared."""
    with (tmp_path_factory.mktemp("site") / "site.log").open("w") as log:
        running = Site(postgres, log, SPIDER_RATE_LIMITS='{"guests": "10000/minute"}')
        try:
            yield running.start()
        finally:
            running.close()


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | {"executable_path": chromium()}
