from tests.support.crowd import NO_LIMITS, Crowd
from tests.support.faults import audit, kill_in_turn
from tests.support.servers import Postgres
from tests.support.sites import SMALL_SUPPLY, EmbeddedSite, Site


def play_through_kills(site, victims, kills):
    crowd = Crowd(site, seed=1, hints=True)
    crowd.play(4, 0, kill_in_turn(site, crowd, victims, kills, seed=1))
    assert crowd.refusals["0 no answer"]
    audit(site, crowd)


def test_killing_each_service_under_load_loses_and_doubles_nothing(tmp_path):
    postgres = Postgres().start()
    with (tmp_path / "site.log").open("w") as log:
        site = Site(postgres, log, SPIDER_RATE_LIMITS=NO_LIMITS)
        try:
            site.start()
            victims = [site.deal_worker, site.hint_worker, site.webs[0], site.redis, postgres]
            play_through_kills(site, victims, len(victims))
        finally:
            site.close()
            postgres.close()


def test_killing_the_embedded_site_loses_and_doubles_nothing(tmp_path):
    with EmbeddedSite(tmp_path, SPIDER_RATE_LIMITS=NO_LIMITS, **SMALL_SUPPLY).stocked() as site:
        play_through_kills(site, [site.process], 2)
