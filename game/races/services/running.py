"""A race from its countdown to its end. No timer drives it: any read does what has fallen due."""

import uuid

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts.services.players import lock_players
from game.live.events import nudge_players, publish
from game.play.kinds import Kind
from game.play.models import Game, Status
from game.play.progress import Progress
from game.play.services import lifecycle
from game.races.models import Race, Seat, Stage
from game.races.services import ratings, standings


def current_race(race_id: uuid.UUID) -> Race:
    race = _find(Race.objects.all(), race_id)
    if not _is_due(race):
        return race
    with transaction.atomic():
        race = lock_race(race_id)
        if _is_due(race):
            _advance(race)
    return _find(Race.objects.all(), race_id)


def lock_race(race_id: uuid.UUID) -> Race:
    return _find(Race.objects.select_for_update(no_key=True), race_id)


def perhaps_due() -> QuerySet[Race]:
    now = timezone.now()
    started = Race.objects.filter(finished_at=None, starts_at__lte=now)
    in_play = Q(seats__game__status=Status.PLAYING)
    one_ended = Q(seats__game__status__in=[Status.WON, Status.RESIGNED])
    due = Q(dealt=False) | Q(closes_at__lte=now) | one_ended | ~in_play
    return started.filter(due).distinct()


def announce(race: Race) -> None:
    publish(race.pk, "race")
    nudge_players([seat.player_id for seat in race.taken_seats if seat.player_id], "races")


def announce_player(player_id: int) -> None:
    """Has the player's rivals fetch their name again."""
    unfinished = Race.objects.filter(finished_at=None, seats__player=player_id)
    for race_id in unfinished.values_list("pk", flat=True):
        publish(race_id, "race")


def lock_games(race: Race) -> None:
    """Waits for any move under way, and brings `race.taken_seats` up to date."""
    lock_players(*(seat.player for seat in race.taken_seats if seat.player))
    games = Game.objects.filter(pk__in=[seat.game_id for seat in race.taken_seats if seat.game_id])
    list(games.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    del race.taken_seats


def _find(races: QuerySet[Race], race_id: uuid.UUID) -> Race:
    race = races.filter(pk=race_id).first()
    if race is None:
        raise NotFound(_("There is no such race. An unused lobby lasts a day."), "no_such_race")
    return race


def _is_due(race: Race) -> bool:
    if race.stage == Stage.COUNTDOWN:
        return race.seconds_at(timezone.now()) >= 0
    if race.stage == Stage.RUNNING:
        return _is_closed(race) or _nobody_left(race) or standings.deciding_win(race) is not None
    return False


def _nobody_left(race: Race) -> bool:
    """Those who have finished don't wait for a player who is away and never came to the table."""
    seats = race.taken_seats
    someone_waits = any(seat.game and not seat.playing for seat in seats)
    absent = [seat for seat in seats if someone_waits and seat.away and not seat.came]
    return not any(seat.playing or seat.unplanned for seat in seats if seat not in absent)


def _is_closed(race: Race) -> bool:
    return race.closes_at is not None and timezone.now() >= race.closes_at


def _advance(race: Race) -> None:
    lock_games(race)
    if race.dealt or _is_closed(race):
        _settle(race)
    else:
        _deal(race)
    race.save()
    announce(race)


def _deal(race: Race) -> None:
    assert race.deal
    for seat in race.taken_seats:
        if seat.player:
            seat.game = lifecycle.create_game(
                seat.player,
                Kind.RACE,
                race.deal,
                race.relaxed,
                undo=race.undo,
                deadline=race.closes_at,
            )
            seat.save(update_fields=["game"])
    race.dealt = True


def _settle(race: Race) -> None:
    standings.decide(race)
    if race.rated:
        ratings.rate(race)
    for seat in race.taken_seats:
        seat.save(update_fields=["timeline", "place", "resigned", "rating_change", "rating_before"])
        if seat.game and seat.game.playing:
            lifecycle.finish(seat.game)
    race.finished_at = timezone.now()


def report_progress(game: Game) -> None:
    if seat := _seat_of(game):
        progress = Progress.of(game.position, game.move_count, 0).as_dict()
        del progress["seconds"]
        publish(seat.race_id, "progress", {"seat": seat.pk, **progress})


def report_ending(game: Game) -> None:
    if seat := _seat_of(game):
        # After the commit, because the race's lock must not be asked for under a game's.
        transaction.on_commit(lambda: current_race(seat.race_id), robust=True)
        publish(seat.race_id, "race")


@transaction.atomic
def place_again(game: Game) -> None:
    """After a win is struck or restored."""
    if (seat := _seat_of(game)) and (race := lock_race(seat.race_id)).finished_at:
        lock_games(race)
        before = [seat.place for seat in race.taken_seats]
        standings.give_places(race)
        if any(seat.rating_change is not None for seat in race.taken_seats):
            ratings.rate_again(race, before)
        Seat.objects.bulk_update(race.taken_seats, ["place", "rating_change", "rating_before"])


def _seat_of(game: Game) -> Seat | None:
    return Seat.objects.filter(game=game).only("race").first()
