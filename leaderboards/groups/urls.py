from django.urls import path

from leaderboards.groups import views

urlpatterns = [
    path("friends", views.friends, name="friends"),
    path("groups/<int:id>", views.group, name="group"),
]
