from django.urls import path

from leaderboards.practice import views

urlpatterns = [
    path("records/practice", views.practice, name="practice"),
    path("records/practice/next", views.next_mistake, name="next-mistake"),
    path("records/practice/mistakes/<uuid:game_id>/<int:at>", views.mistake, name="mistake"),
]
