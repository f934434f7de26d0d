from concurrent.futures import ThreadPoolExecutor

import pytest
from kombu import Connection

from spider_site.embedded.file_queue import Transport
from tests.support.sites import SMALL_SUPPLY, EmbeddedSite


@pytest.fixture
def connect(tmp_path):
    options = {"data_folder_in": tmp_path, "data_folder_out": tmp_path, "polling_interval": 1e-4}
    return lambda: Connection(transport=Transport, transport_options=options)


def test_a_reader_that_races_the_writer_gets_every_message_in_order(connect):
    def write():
        with connect() as connection, connection.SimpleQueue("work") as queue:
            for number in range(300):
                queue.put(number)

    with ThreadPoolExecutor() as pool, connect() as connection:
        writing = pool.submit(write)
        with connection.SimpleQueue("work", no_ack=True) as queue:
            assert [queue.get(timeout=30).payload for _ in range(300)] == list(range(300))
        writing.result()


def test_the_embedded_workers_outlive_an_empty_message(tmp_path):
    (tmp_path / "queue").mkdir()
    (tmp_path / "queue/0_cut-short.deals.msg").touch()
    with EmbeddedSite(tmp_path, **SMALL_SUPPLY) as site:
        pooled = "SELECT count(*) FROM deals_deal WHERE in_pool"
        assert site.sql(pooled)[0][0] >= 3
    assert not (tmp_path / "queue/0_cut-short.deals.msg").exists()
