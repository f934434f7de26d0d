"""Prometheus metrics, at /metrics, for whoever holds SPIDER_METRICS_TOKEN."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from kombu.exceptions import ChannelError, OperationalError
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Histogram,
    generate_latest,
    multiprocess,
)
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from redis import RedisError

from game.deals.models import Daily, Deal
from game.engine.cards import SUIT_COUNTS
from spider_site.celery import app

LATENCY = Histogram(
    "spider_request_seconds",
    "Time spent on a request in Django.",
    ["route", "status"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=None,
)


class MetricsMiddleware:
    """Like the health checks, it answers before the host and TLS checks."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path == "/metrics":
            return _scrape(request)
        start = time.perf_counter()
        response = self.get_response(request)
        route = request.resolver_match.route if request.resolver_match else "other"
        LATENCY.labels(route, response.status_code).observe(time.perf_counter() - start)
        return response


def _scrape(request: HttpRequest) -> HttpResponse:
    token, offered = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not (token and constant_time_compare(offered, f"Bearer {token}")):
        return HttpResponseNotFound()
    registry = CollectorRegistry()
    registry.register(SupplyCollector())
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(LATENCY)
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


class SupplyCollector(Collector):
    """A service that is down leaves its gauges out, and the others still answer."""

    def collect(self) -> Iterator[Metric]:
        with suppress(DatabaseError):
            yield _pool_sizes()
            coming = Daily.objects.filter(date__gt=timezone.now().date())
            ready = coming.count() // len(SUIT_COUNTS)
            yield GaugeMetricFamily("spider_dailies_ready", "Dailies after today's, UTC.", ready)
        with suppress(OperationalError, RedisError):
            yield _queue_depths()


def _pool_sizes() -> Metric:
    gauge = GaugeMetricFamily("spider_pool_deals", "Proved deals waiting.", labels=["suits"])
    sizes = dict(Deal.objects.filter(in_pool=True).values_list("suits").annotate(Count("id")))
    for suits in SUIT_COUNTS:
        gauge.add_metric([str(suits)], sizes.get(suits, 0))
    return gauge


def _queue_depths() -> Metric:
    gauge = GaugeMetricFamily("spider_queue_tasks", "Tasks waiting.", labels=["queue"])
    with app.connection_for_read() as connection:
        for queue in settings.CELERY_TASK_QUEUES:
            depth = 0
            with suppress(ChannelError):  # Redis keeps no key for an empty queue
                declared = connection.default_channel.queue_declare(queue, passive=True)  # type: ignore[attr-defined]
                depth = declared.message_count
            gauge.add_metric([queue], depth)
    return gauge
