"""A race has one address: its lobby, the table, a view for watchers, and then its standings."""

import uuid

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from game.races.models import ABOUT_LEVELS, MAX_SEATS, Level, Stage
from game.races.serializers import race_view
from game.races.services import computer, lobby, ratings
from game.races.services.running import current_race
from game.table.views import render_table
from spider_site.lib.pages import live_page


@live_page
def race(request: HttpRequest, race_id: uuid.UUID) -> HttpResponse:
    race = lobby.look_at(race_id, request.user.pk)
    mine, view = race.seat_of(request.user.pk), race_view(race, request.user.pk)
    context = {"race": race, "view": view, "mine": mine}
    if mine and mine.playing:
        config = {"game": str(mine.game_id)}
        return render_table(request, "races/table.html", config, context)

    context["link"] = request.build_absolute_uri(race.get_absolute_url())
    if race.stage == Stage.LOBBY:
        context |= {
            "hosting": mine is not None and mine == race.host,
            "room": len(race.taken_seats) < MAX_SEATS,
            "levels": lobby.absent_levels(race),
            "unready": lobby.unready(race),
            "awaited": lobby.awaited(race),
            "removed": not mine and race.removed.filter(pk=request.user.pk or 0).exists(),
        }
    elif race.stage == Stage.FINISHED:
        tinted = [seat | {"tint": tint} for tint, seat in enumerate(view["players"])]
        context["standings"] = sorted(tinted, key=lambda seat: seat["place"])
        context["winners"] = [seat for seat in tinted if seat["place"] == 1 and race.had_rivals]
        context["rematch"] = rematch = getattr(race, "rematch", None)
        context["awaited"] = rematch and lobby.awaited(rematch)
        context["contested"] = ratings.is_contested(race)
    return render(request, f"races/{race.stage}.html", context)


@live_page
def computer_replay(request: HttpRequest, race_id: uuid.UUID, seat_id: int) -> HttpResponse:
    race = current_race(race_id)
    seat = next((seat for seat in race.taken_seats if seat.pk == seat_id and seat.level), None)
    if seat is None or race.stage != Stage.FINISHED:
        raise Http404("The computer's game can be watched once the race is over.")
    context = {"race": race, "seat": seat, "recording": computer.recording(race, seat)}
    context["about_level"] = ABOUT_LEVELS[Level(seat.level)]
    return render(request, "races/computer.html", context)
