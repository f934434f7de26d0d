from importlib import import_module

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from spider_site.lib.prepared_sql import stop_preparing_behind_a_pooler


class SiteConfig(AppConfig):
    name = "spider_site"

    def ready(self) -> None:
        # Makes it the app through which every task is sent.
        import_module("spider_site.celery")
        import_module("spider_site.wiring")
        import_module("spider_site.checks")
        connection_created.connect(stop_preparing_behind_a_pooler)
