"""What the benchmarks of the whole site share."""

import statistics
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tests.support.crowd import NO_LIMITS
from tests.support.servers import Postgres, wait_until
from tests.support.sites import Site

POOL_SIZE = 30


@contextmanager
def running_site(web_processes: int = 2) -> Iterator[Site]:
    """The processes of docker-compose.yml on loopback, with every commit flushed to disk."""
    postgres = Postgres(durable=True).start()
    with tempfile.NamedTemporaryFile("w", prefix="spider-", suffix=".log", delete=False) as log:
        site = Site(
            postgres,
            log,
            SPIDER_RATE_LIMITS=NO_LIMITS,
            SPIDER_POOL_SIZE=str(POOL_SIZE),
            WEB_CONCURRENCY=str(web_processes),
        )
        try:
            site.start()
            pooled = "SELECT count(*) FROM deals_deal WHERE in_pool"
            wait_until(lambda: site.sql(pooled)[0][0] >= 3 * POOL_SIZE, "a full pool", 300)
            yield site
        finally:
            site.close()
            postgres.close()


def percentile(values: Iterable[float], which: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[which - 1]
