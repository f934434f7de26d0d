from tests.support.sites import EmbeddedSite


class SiteWithoutDeals(EmbeddedSite):
    """Starts at once, and leaves the processors to the test."""

    ready_path = "/livez"

    def __init__(self, folder, **variables):
        super().__init__(folder, SPIDER_POOL_SIZE="0", SPIDER_DAILIES_AHEAD="0", **variables)
