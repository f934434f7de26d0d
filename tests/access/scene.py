"""Ada with one of everything, her private neighbour Shy, and the people who come to look."""

import datetime
import re
import uuid
from dataclasses import dataclass

from django.test import Client
from django.utils import timezone
from django.utils.http import int_to_base36

from accounts.models import Player
from accounts.services import devices, tokens
from accounts.social.services import friends, groups
from game.challenges import services as challenges
from game.events.services import entering, organising
from game.play.kinds import Kind
from game.play.services import lifecycle
from game.races.models import Level
from game.races.services import lobby, ratings
from game.races.services.running import current_race
from leaderboards.notices.services import choices
from leaderboards.recaps.services import make_link
from tests.support import races
from tests.support.games import fill_pool, make_daily, secret_deal
from tests.support.people import become_guest, member
from tests.support.records import Clock, begin

# The level that plays the par line, and so needs no search.
LEVEL = Level.values[-1]


@dataclass
class Scene:
    players: dict[str, Player | None]
    names: dict[str, object]
    """What the rules' paths and bodies refer to."""
    marks: dict[str, str]
    """Text that gives each thing away."""

    def marks_in(self, response):
        text = re.sub(r"(?:[\s,\"]|&quot;)+", " ", response.content.decode(errors="replace"))
        return {label for label, mark in self.marks.items() if mark in text}


def set_the_scene(traveller):
    clock = Clock(traveller)
    traveller.move_to("2026-06-10 08:00 +0000", tick=False)
    ada, shy = member("Lovelace", email="ada@example.org"), member("Wallflower", private=True)
    stranger, blocked, friend = map(member, ("stranger", "blocked", "friend"))
    past_race = races.running(traveller, [ada], computers=[LEVEL])
    clock.wait(hours=3)
    assert current_race(past_race.pk).finished_at

    daily = make_daily(ada.today(), number=2)
    dailies, wins = {}, {}
    for player in (ada, shy):
        friends.befriend(player, friend)
        friends.block(player, blocked)
        dailies[player] = clock.win_daily(player)
        wins[player] = clock.win(lifecycle.open_game(player, Kind.RANDOM, secret_deal(2, 3), False))
        rating = ratings.rating_of(player, 2)
        rating.played = 1
        rating.save()
    open_game = begin(lifecycle.open_game(ada, Kind.RANDOM, secret_deal(4), False))
    challenge, _ = challenges.create(ada, wins[ada].pk)
    challenges.invite(ada, challenge, "friend")
    group = groups.create(ada, "Analytical Society")
    tokens.create_token(ada, "Difference engine")
    open_lobby = lobby.create(ada, 1, [LEVEL])
    now = timezone.now()
    event = organising.create(
        ada, [(now, now + datetime.timedelta(hours=1))], "weekly", name="Soiree", suits=4
    )
    event.rounds.update(deal=secret_deal(4, 2))
    entering.join(ada, event.pk)
    event_game = lifecycle.resign(ada, begin(entering.play(ada, event.pk)[0]).pk)
    fill_pool(1)

    viewers = {"stranger": stranger, "blocked": blocked, "friend": friend, "ada": ada}
    return Scene(
        players={"visitor": None, "guest": become_guest(Client()), **viewers},
        names={
            "ada": ada,
            "ada_in_base_36": int_to_base36(ada.pk),
            "shy": shy,
            "today": daily.date,
            "invitation": ada.invite_key,
            "group_id": group.pk,
            "group_link": group.invite_key,
            "recap_link": make_link(ada, group, daily.date).key,
            "stop_key": choices.choose(
                ada, "http://testserver", daily_at=datetime.time(18)
            ).stop_key,
            "token_id": ada.tokens.get().pk,
            "passkey_id": ada.passkeys.create(sign_count=0, added_by_password=True).pk,
            "new_id": uuid.uuid4(),
            "device_code": devices.show_code(ada, "her laptop"),
            "open_game": open_game.pk,
            "won_game": wins[ada].pk,
            "daily_game": dailies[ada].pk,
            "shys_game": wins[shy].pk,
            "shys_daily": dailies[shy].pk,
            "challenge": challenge.pk,
            "event": event.pk,
            "series": event.series_id,
            "entrant_id": event.entrants.get().pk,
            "event_game": event_game.pk,
            "lobby": open_lobby.pk,
            "lobby_seat": open_lobby.seats.get(level=LEVEL).pk,
            "past_race": past_race.pk,
            "past_seat": past_race.seats.get(level=LEVEL).pk,
        },
        marks={
            "ada": ada.username,
            "shy": shy.username,
            "group": group.name,
            "email": ada.email,
            "token": ada.tokens.get().label,
            "invitation": ada.invite_key,
            "group-link": group.invite_key,
            "open-game": str(open_game.pk),
            "event-cards": event_game.deal.cards[-29:],
            "open-cards": open_game.deal.cards[-29:],
            "daily-cards": daily.deal.cards[-29:],
            "daily-solution": daily.deal.solution[-40:],
            "daily-salt": daily.salt,
        },
    )
