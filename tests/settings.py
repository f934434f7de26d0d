"""The site's own settings, pointed at the PostgreSQL and Redis that the tests start."""

import os

from tests.support.servers import POSTGRES, REDIS

os.environ.update(DATABASE_URL=POSTGRES.url("spider"), REDIS_URL=REDIS.url(0))

from tests.common_settings import *  # noqa: F403
