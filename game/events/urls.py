from django.urls import path

from game.events.views import downloads, editing, pages

urlpatterns = [
    path("events/new", editing.new_event, name="new-event"),
    path("events/<uuid:event_id>", pages.event, name="event"),
    path("events/<uuid:event_id>/edit", editing.edit_event, name="edit-event"),
    path("events/<uuid:event_id>/screen", pages.screen, name="event-screen"),
    path("events/<uuid:event_id>/table", pages.table, name="event-table"),
    path("events/<uuid:event_id>/standings.csv", downloads.standings, name="event-csv"),
    path("events/<uuid:event_id>/calendar.ics", downloads.calendar, name="event-calendar"),
    path("series/<uuid:series_id>", pages.series, name="series"),
    path("series/<uuid:series_id>/calendar.ics", downloads.series_calendar, name="series-calendar"),
]
