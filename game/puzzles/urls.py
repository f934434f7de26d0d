from django.urls import path

from game.puzzles import views

urlpatterns = [
    path("puzzles", views.puzzles, name="puzzles"),
    path("puzzles/next", views.table, name="next-puzzle"),
    path("puzzles/offline", views.table, {"offline": True}),
    path("puzzles/<int:number>", views.table, name="puzzle"),
    path("lessons", views.lessons, name="lessons"),
    path("lessons/<slug:slug>", views.table, name="lesson"),
]
