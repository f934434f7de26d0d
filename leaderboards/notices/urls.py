from django.urls import path

from leaderboards.notices import views

urlpatterns = [
    path("settings/reminders", views.reminders, name="reminders"),
    path("settings/reminders/stop/<slug:key>/<slug:topic>", views.stop, name="stop-reminders"),
]
