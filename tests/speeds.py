"""A pytest plugin: `--quick` runs what needs no service and no browser, and the rest is set up."""

import os

import pytest

from tests.support.programs import install_missing

SLOW_FOLDERS = {"access", "browser", "concurrency", "releases", "simulation", "spider_site"}
SLOW_FIXTURES = {"browser_name", "postgres", "redis_server", "site", "transactional_db"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the quick tests, on SQLite")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    """Before pytest-django loads the settings."""
    if early_config.known_args_namespace.quick:
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.quick_settings"


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out by --quick, for its time or its needs")
    is_main_process = not hasattr(config, "workerinput")
    if is_main_process and not config.option.quick and (lacking := install_missing()):
        raise pytest.UsageError(lacking)


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """Three keep two cores busy, and each starts servers of its own. The quick tests never wait."""
    return min(3, os.cpu_count()) if config.option.quick else 3


def pytest_ignore_collect(collection_path, config):
    is_slow = collection_path.parent.name == "tests" and collection_path.name in SLOW_FOLDERS
    return (config.option.quick and is_slow) or None


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.option.quick:
        config.hook.pytest_deselected(items=list(filter(_is_slow, items)))
        items[:] = [test for test in items if not _is_slow(test)]
    # The long files go first, so that no process is left to finish one alone.
    items.sort(key=lambda test: test.nodeid.split("/")[1] not in SLOW_FOLDERS)


def _is_slow(test):
    # A test that commits is one of locks, which SQLite doesn't have.
    commits = any(mark.kwargs.get("transaction") for mark in test.iter_markers("django_db"))
    return bool(commits or test.get_closest_marker("slow") or SLOW_FIXTURES & {*test.fixturenames})
