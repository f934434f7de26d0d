from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "spider_site"

    def ready(self) -> None:
        # Makes it the app through which every task is sent.
        import_module("spider_site.celery")
        import_module("spider_site.wiring")
