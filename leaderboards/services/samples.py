"""Made-up players for trying the pages. Their games are legal, so they survive a rebuild."""

import datetime
import itertools
import random
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.management import CommandError
from django.db import transaction
from django.utils import timezone

from accounts.models import Group, Membership, Player
from accounts.social.services import friends
from game.deals.models import DAILY_SUITS, Daily, Deal
from game.deals.selectors import catalogue_entry, current_dates
from game.deals.services import numbered_deal
from game.engine.cards import SUIT_COUNTS
from game.engine.history import History
from game.engine.moves import UNDO, Move
from game.play.days import DAY
from game.play.kinds import Kind
from game.play.models import Status
from game.play.services.batches import append_moves
from game.play.services.lifecycle import create_game
from game.review.idle import judgement_of
from game.review.summaries import keep_summary, queue_game
from game.solver.player import Level, grade, play_deal
from leaderboards.services import rebuilding
from spider_site.lib.steps import step

# In a field that no form sets, so that no real player is ever taken for a sample.
MARK = "sample"
GROUP_NAME = "Sample group"
NAMES = [
    f"sample-{animal}"
    for animal in (
        *("fox", "otter", "heron", "lynx", "badger", "wren"),
        *("hare", "moth", "seal", "newt", "ibis", "yak", "crow", "vole"),
    )
]
FRIENDS, MEMBERS = 6, 8
GAP = datetime.timedelta(minutes=40)
KEEN_SUITS = (1, 4, 2, 2, 2, 2)
"""Of the first player's random deals each day."""


def fill(days: int, reviews: int) -> tuple[str, str]:
    """Returns the name and password of the player with the most to look at."""
    if taken := Player.objects.filter(folded_name__in=NAMES).first():
        raise CommandError(f"A real player is called {taken}, which is a sample player's name.")
    password = secrets.token_urlsafe(9)
    players = _make_players(password, timezone.now() - days * DAY)
    chance, stand_ins = random.Random(0), dict[tuple[datetime.date, int], Deal]()
    for player, suits in zip(players, itertools.cycle((2, 2, 1, 2, 4, 1))):
        _Sampler(player, chance, player == players[0], suits, stand_ins).play_days(days)
        rebuilding.rebuild(player.pk)
    # Idle workers review the rest.
    for game in players[0].games.filter(suits=DAILY_SUITS).order_by("-finished_at")[:reviews]:
        keep_summary(game.pk, judgement_of(game))
    return NAMES[0], password


@transaction.atomic
def remove() -> int:
    """Deals that real players have played stay."""
    players = Player.objects.filter(last_name=MARK)
    count = players.count()
    dealt = Deal.objects.filter(games__player__in=players, number=None, daily=None)
    deals = list(dealt.values_list("pk", flat=True))
    groups = list(
        Group.objects.filter(memberships__player__in=players).values_list("pk", flat=True)
    )
    players.delete()
    Group.objects.filter(pk__in=groups, memberships=None).delete()
    unplayed = Daily.objects.filter(salt=MARK, deal__games=None)
    deals += unplayed.values_list("deal", flat=True)
    unplayed.delete()
    Deal.objects.filter(pk__in=deals, games=None).delete()
    return count


@transaction.atomic
def _make_players(password: str, since: datetime.datetime) -> list[Player]:
    first, *others = players = [
        Player.objects.create_user(name, password=None if index else password, last_name=MARK)
        for index, name in enumerate(NAMES)
    ]
    for other in others[:FRIENDS]:
        friends.befriend(first, other)
    group = Group.objects.create(name=GROUP_NAME, created_at=since)
    for member in players[:MEMBERS]:
        Membership.objects.create(group=group, player=member, joined_at=since)
    return players


@dataclass
class _Sampler:
    player: Player
    chance: random.Random
    keen: bool
    suits: int
    """Of their dailies."""
    stand_ins: dict[tuple[datetime.date, int], Deal]

    def play_days(self, days: int) -> None:
        now = timezone.now()
        # A day at a time, so that a running site on SQLite can write in between.
        for back in reversed(range(days)):
            with step():
                self._play_day(now - back * DAY, back, learnt=1 - back / days)
        with step():
            self._play(Kind.NUMBERED, numbered_deal(DAILY_SUITS, 1), now - DAY, 14)

    def _play_day(self, moment: datetime.datetime, back: int, learnt: float) -> None:
        """People improve as `learnt` goes from 0 to 1, which gives the charts something to show."""
        waste = round(34 - 20 * learnt)
        if self.chance.random() < 0.85 or (self.keen and back < 7):
            date = moment.date()
            unfinished = back == 0 and self.player.username == NAMES[2]
            self._play(Kind.DAILY, self._daily(date), moment, waste, unfinished, date=date)
        if self.keen:
            for earlier, suits in enumerate(KEEN_SUITS, 1):
                self._play_as_a_learner(self._secret_deal(suits), moment - earlier * GAP, learnt)
        elif self.chance.random() < 0.4:
            deal = self._secret_deal(self.chance.choice((*SUIT_COUNTS, DAILY_SUITS)))
            self._play(Kind.RANDOM, deal, moment - GAP, waste)

    def _daily(self, date: datetime.date) -> Deal:
        """An open daily is real, and its line must stay secret, so a stand-in is played."""
        if date >= current_dates()[0]:
            if (date, self.suits) not in self.stand_ins:
                self.stand_ins[date, self.suits] = self._secret_deal(self.suits)
            return Deal.objects.get(pk=self.stand_ins[date, self.suits].pk)
        daily = Daily.objects.filter(date=date, suits=self.suits).first() or Daily.objects.create(
            date=date, suits=self.suits, deal=self._secret_deal(self.suits), salt=MARK
        )
        return daily.deal

    def _secret_deal(self, suits: int) -> Deal:
        """It borrows a numbered deal's cards, which saves a search."""
        deal = catalogue_entry(suits, self.chance.randint(2, 100))
        deal.number = None
        deal.save()
        return deal

    def _play(
        self,
        kind: Kind,
        deal: Deal,
        ended: datetime.datetime,
        waste: int,
        unfinished: bool = False,
        **fields: Any,
    ) -> None:
        moves = self._wandering_line(deal, waste)
        lost = self.chance.random() < 0.15 and not (self.keen and kind == Kind.DAILY)
        if lost or unfinished:
            moves = moves[: len(moves) // 2]
        self._store(kind, deal, moves, ended, unfinished, **fields)

    def _play_as_a_learner(self, deal: Deal, ended: datetime.datetime, learnt: float) -> None:
        """Real choices, which give the reviews mistakes to find."""
        level = Level.REGULAR if self.chance.random() < 2 * learnt - 0.5 else Level.BEGINNER
        deal.grade = grade(deal.order)
        deal.save(update_fields=["grade"])
        moves = play_deal(deal.order, level=level, seed=self.chance.randrange(1000)).moves
        terms = {"undo": self.chance.random() < 0.6, "hinted": self.chance.random() < 0.1}
        self._store(Kind.RANDOM, deal, moves, ended, **terms)

    def _store(
        self,
        kind: Kind,
        deal: Deal,
        moves: Sequence[Move],
        ended: datetime.datetime,
        unfinished: bool = False,
        **fields: Any,
    ) -> None:
        # Only this copy: a secret deal takes its moves a card at a time.
        deal.secret = False
        game = create_game(self.player, kind, deal, relaxed=False, **fields)
        append_moves(game, moves, ended)
        took = datetime.timedelta(seconds=len(moves) * self.chance.uniform(2, 6))
        game.created_at = game.started_at = ended - took
        game.active_at = ended
        if not unfinished:
            game.status, game.finished_at = (
                Status.WON if game.position.won else Status.RESIGNED,
                ended,
            )
        game.save()
        queue_game(game)

    def _wandering_line(self, deal: Deal, waste: int) -> list[Move]:
        """The par line, with about `waste` of its moves taken back and made again."""
        history, pure = History(deal.order), self.chance.random() < 0.4
        line = deal.par_line
        doubt = self.chance.uniform(0.3, 1.5) * waste / len(line)
        for move in line:
            history.push(move)
            may_undo = not history.position.won and not (pure and history.steps[-1].reveals)
            if may_undo and self.chance.random() < doubt:
                history.push(UNDO)
                history.push(move)
        return history.moves
