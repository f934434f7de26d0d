import datetime
import gc
import os

import psutil
import pytest
import time_machine as clocks
from django.conf import settings as django_settings
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from game.solver import solve
from spider_site.lib import rate_limits
from tests.support.servers import POSTGRES, REDIS, chromium
from tests.support.sites import Site, create_migrated

# Playwright's synchronous API leaves an event loop running in the main thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

# The tests make many short-lived objects, which the default would sweep far too often.
gc.set_threshold(20_000)

NODES_A_SECOND = 500_000
# A Wednesday, far from the turn of a month and from any change of the clocks.
FIRST_NOON = datetime.datetime(2026, 6, 10, 12, tzinfo=datetime.UTC)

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
def django_db_modify_db_settings(request):
    """pytest-django asks for this before it makes the test database."""
    if not request.config.option.quick:
        create_migrated(request.getfixturevalue("postgres"), "test_spider")
        request.getfixturevalue("redis_server")


@pytest.fixture(scope="session")
def django_db_keepdb():
    """It is there already, and goes with its server."""
    return True


@pytest.fixture(scope="session")
def django_db_use_migrations(request):
    """The quick tests make their tables straight from the models, which saves seconds."""
    return not request.config.option.quick


@pytest.fixture(autouse=True)
def empty_limits_and_cache():
    yield
    rate_limits._in_this_process.storage.reset()
    if REDIS.process and REDIS.process.running:
        REDIS.empty()
    elif not django_settings.REDIS_URL:
        cache.clear()


@pytest.fixture(autouse=True)
def noon(request):
    """A test inside this process always starts at one noon, so none meets a midnight by chance."""
    asked = {*request.fixturenames, *(mark.name for mark in request.node.iter_markers())}
    if {"db", "transactional_db", "django_db"} & asked and "site" not in asked:
        with clocks.travel(FIRST_NOON):
            yield
    else:
        yield


@pytest.fixture
def node_budgets(monkeypatch):
    """Hints and reviews search by nodes, so that a busy machine gives the same answers."""
    from game.hints import searching
    from game.review import analysis

    def solve_by_nodes(position, *, seconds, **options):
        found = solve(position, nodes=int(seconds * NODES_A_SECOND), **options)
        return found._replace(seconds=min(seconds, (found.nodes + 1) / NODES_A_SECOND))

    for module in (searching, analysis):
        monkeypatch.setattr(module, "solve", solve_by_nodes)


@pytest.fixture
def idle_machine(monkeypatch):
    """Work that waits for a quiet moment finds one, however busy the tests keep the machine."""
    monkeypatch.setattr(psutil, "getloadavg", lambda: (0, 0, 0))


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
            yield running.start(stocked=True)
        finally:
            running.close()


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | {"executable_path": chromium()}
