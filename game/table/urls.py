from django.urls import path, re_path

from game.table import catalogue, learn, offline, views

app_name = "table"

urlpatterns = [
    path("", views.home, name="home"),
    path("play", views.table, name="play"),
    path("daily/play", views.table, name="daily"),
    path("deal/<int:suits>/<int:number>", views.numbered, name="numbered"),
    path("games/<uuid:game_id>", views.table, name="game"),
    path("offline", offline.shell, name="offline"),
    path("service-worker.js", offline.service_worker, name="service-worker"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("catalogue/<slug:language>.js", catalogue.script, name="catalogue"),
    path("learn", learn.page, name="learn"),
    re_path(r"^learn/(?P<slug>[a-z]+)$", learn.page, name="learn"),
]
