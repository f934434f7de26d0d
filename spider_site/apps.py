from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "spider_site"

    def ready(self) -> None:
        import_module("spider_site.wiring")
