from django.urls import path, re_path
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.i18n import JavaScriptCatalog

from game.table import learn, offline, views

app_name = "table"

catalogue = JavaScriptCatalog.as_view(packages=["game.table"])

urlpatterns = [
    path("", views.table, name="home"),
    path("daily/play", views.table, name="daily"),
    path("deal/<int:suits>/<int:number>", views.numbered, name="numbered"),
    path("games/<uuid:game_id>", views.table, name="game"),
    path("offline", offline.shell, name="offline"),
    path("service-worker.js", offline.service_worker, name="service-worker"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("catalogue.js", gzip_page(cache_control(max_age=3600)(catalogue)), name="catalogue"),
    path("learn", learn.page, name="learn"),
    re_path(r"^learn/(?P<slug>[a-z]+)$", learn.page, name="learn"),
]
