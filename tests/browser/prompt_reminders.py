"""Settings for a site that looks for due messages every second, so that a test need not wait."""

from spider_site.settings import *  # noqa: F403
from spider_site.settings import SWEEP_SECONDS

SWEEP_SECONDS["leaderboards.notices.tasks.send_due"] = 1
