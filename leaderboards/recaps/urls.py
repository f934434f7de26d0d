from django.urls import path

from leaderboards.recaps import views

urlpatterns = [
    path("groups/<int:id>/recap", views.for_members, name="recap"),
    path("groups/recaps/<slug:key>", views.for_anyone, name="shared-recap"),
]
