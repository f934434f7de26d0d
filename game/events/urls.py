from django.urls import path

from game.events.views import downloads, pages

urlpatterns = [
    path("events/new", pages.new_event, name="new-event"),
    path("events/<uuid:event_id>", pages.event, name="event"),
    path("events/<uuid:event_id>/screen", pages.screen, name="event-screen"),
    path("events/<uuid:event_id>/table", pages.table, name="event-table"),
    path("events/<uuid:event_id>/standings.csv", downloads.standings, name="event-csv"),
    path("events/<uuid:event_id>/calendar.ics", downloads.calendar, name="event-calendar"),
]
