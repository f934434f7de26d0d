import datetime
import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from game.deals.models import Deal, closing_time
from game.engine.history import History, replay
from game.engine.notation import parse_move, parse_solution
from game.engine.rules import Step
from game.engine.scoring import score
from game.play.fields import PositionField
from game.play.kinds import KINDS, Rules, kind_choices
from game.play.packing import TimedMove, unpack


class Status(models.TextChoices):
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"


class Game(models.Model):
    """A deal and its moves. The moves are the truth; the position is a cache of them."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games")
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    kind = models.CharField(max_length=9, choices=kind_choices)
    suits = models.PositiveSmallIntegerField()
    relaxed = models.BooleanField(default=False)
    date = models.DateField(null=True, blank=True, help_text="A daily's date.")
    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING)

    first_attempt = models.BooleanField(default=True, help_text="The deal was new to the player.")
    late = models.BooleanField(default=False, help_text="A daily first moved in after its date.")
    hinted = models.BooleanField(default=False)
    copied = models.BooleanField(
        default=False, db_default=False, help_text="A daily won along a line that was known."
    )
    struck = models.BooleanField(
        default=False, db_default=False, help_text="A win that an operator has ruled a loss."
    )
    untimed = models.BooleanField(default=False, help_text="Played offline, at least in part.")
    undo = models.BooleanField(default=True, db_default=True, help_text="Moves may be taken back.")
    apart = models.BooleanField(
        default=False, db_default=False, help_text="A line that its own game couldn't take."
    )
    held_moves = models.TextField(
        default="", db_default="", blank=True, help_text="That line, until it may be played."
    )
    given_moves = models.PositiveIntegerField(
        default=0, db_default=0, help_text="How many it began with."
    )
    guest_id = models.BigIntegerField(
        null=True,
        blank=True,
        help_text="The guest who brought it, if to a win streak of their own.",
    )

    move_count = models.PositiveIntegerField(default=0)
    position = PositionField(editable=False)
    undo_to = models.PositiveIntegerField(
        default=0, help_text="The number of the move that an undo would take back, or 0."
    )
    never_seen = models.CharField(
        max_length=26, help_text="In hexadecimal, a bit for each card not yet seen in this game."
    )

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True, help_text="The first move.")
    active_at = models.DateTimeField(default=timezone.now, help_text="The last move, if any.")
    finished_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True, help_text="No move is taken after it.")
    paused_at = models.DateTimeField(null=True, blank=True)
    paused_seconds = models.FloatField(default=0, help_text="Pauses that have ended.")
    pause_asked = models.BooleanField(
        default=False, db_default=False, help_text="Its last pause was asked for, not an absence."
    )
    screen = models.CharField(
        max_length=17, default="", db_default="", blank=True, help_text="See `watchers.py`."
    )
    clock_at_move = models.FloatField(null=True, blank=True, help_text="At the last move.")

    class Meta:
        # No constraint holds `one_open_for`: a guest who signs in may bring a game that clashes.
        indexes = [
            models.Index(
                fields=["player", "date"], condition=Q(status="playing"), name="open_games"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} game {self.pk}"

    @property
    def rules(self) -> Rules:
        return KINDS[self.kind]

    @property
    def counts(self) -> bool:
        """Whether it is in its player's records. `selectors.counted_games` finds all such.

        A line that was kept apart is no second game played, but its win is a win.
        """
        if self.apart and self.status != Status.WON:
            return False
        return self.rules.counted and self.move_count > 0

    @property
    def untouched(self) -> bool:
        """Only its opening table has been seen, so nothing is lost with it."""
        return self.playing and not (self.move_count or self.hinted or self.apart)

    @property
    def playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def followed(self) -> bool:
        """Whether anything acts on each move: rivals watch a race, and hints work ahead."""
        return self.rules.live or self.hinted

    @property
    def runs(self) -> int:
        return len(self.position.runs)

    @property
    def score(self) -> int:
        return score(self.move_count, self.runs)

    @property
    def ranked(self) -> bool:
        """Whether a win would be fit for the public boards."""
        unaided = self.first_attempt and not (self.hinted or self.copied)
        return self.rules.ranked and unaided and (self.date is None or self.on_time)

    @property
    def on_time(self) -> bool:
        """A daily that counts for its date. Once that has closed, its cards are public."""
        if self.date is None or self.late:
            return False
        return (self.finished_at or timezone.now()) < closing_time(self.date)

    @property
    def wall_seconds(self) -> float:
        """From the first move to the last, pauses included."""
        return max(0.0, (self.active_at - (self.started_at or self.active_at)).total_seconds())

    @property
    def seconds(self) -> float:
        """What the game's clock shows. It leaves out pauses, and ends at the last move."""
        if self.started_at is None:
            return 0.0
        if self.finished_at and self.clock_at_move is not None:
            return self.clock_at_move
        end = self.paused_at or self.finished_at or timezone.now()
        shown = (end - self.started_at).total_seconds() - self.paused_seconds
        shown = max(shown, self.clock_at_move or 0.0)
        return min(shown, self.wall_seconds) if self.finished_at else shown

    def begin_pause(self, for_seconds: float, asked: bool) -> None:
        """`for_seconds` dates it back, though never to before the last move."""
        since_move = 0 if self.clock_at_move is None else self.seconds - self.clock_at_move
        since = timezone.now() - datetime.timedelta(seconds=min(for_seconds, since_move))
        self.paused_at, self.pause_asked = self.paused_at or since, asked

    def end_pause(self, now: datetime.datetime) -> None:
        if self.paused_at and self.started_at:
            self.paused_seconds += max(0.0, (now - self.paused_at).total_seconds())
        self.paused_at = None

    def keep_clock_from_going_back(self, now: datetime.datetime) -> None:
        """If the machine's clock has been set back, the game's goes on from its last move."""
        if self.started_at:
            shown = (now - self.started_at).total_seconds() - self.paused_seconds
            if (lost := (self.clock_at_move or 0) - shown) > 0:
                self.started_at -= datetime.timedelta(seconds=lost)

    def timed_moves(self) -> list[TimedMove]:
        """The history as far as this instance knows of it, though more may be stored by now.

        Every reader comes here, since a finished game's rows give way to `PackedMoves`.
        """
        rows = self.moves.filter(number__lte=self.move_count).order_by("number")
        moves = list(map(TimedMove._make, rows.values_list("text", "at")))
        # Second, so that a game that is being packed is found in one place or the other.
        if self.move_count and not moves and (packed := PackedMoves.objects.filter(game=self)):
            return unpack(packed[0].data)[: self.move_count]
        return moves

    def move_texts(self) -> list[str]:
        return [move.text for move in self.timed_moves()]

    def replay(self) -> History:
        return replay(self.deal.order, map(parse_move, self.move_texts()), self.relaxed)


class Move(models.Model):
    """One entry of a game's history. Rows are only added, until the game is over and packed."""

    pk = models.CompositePrimaryKey("game", "number")
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1.")
    text = models.CharField(max_length=8)
    at = models.DateTimeField()
    # What an undo needs, so that it reads this row and not the whole history.
    follows = models.PositiveIntegerField(help_text="The game's `undo_to` before this move.")
    turned = models.CharField(max_length=10, blank=True, help_text="A digit for each column.")
    completed = models.CharField(max_length=10, blank=True, help_text="A digit for each column.")

    class Meta:
        indexes = [models.Index(fields=["game"], condition=Q(number=1), name="unpacked_games")]

    def __str__(self) -> str:
        return f"{self.number}. {self.text}"

    @property
    def step(self) -> Step:
        (move,) = parse_solution(self.text)
        return Step(move, tuple(map(int, self.turned)), tuple(map(int, self.completed)))


class PackedMoves(models.Model):
    """A finished game's history. It has its own table, so that lists of games don't read it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    data = models.BinaryField(help_text="See `packing.py`.")

    def __str__(self) -> str:
        return f"moves of {self.game_id}"


class KnownDeal(models.Model):
    """The player has been shown this deal's cards, so no game of theirs on it can rank."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="known_deals", db_index=False)
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "deal"], name="deal_known_once")]

    def __str__(self) -> str:
        return f"{self.player} knows {self.deal}"


class ShortDay(models.Model):
    """A date that ended early for a player, or never came, because their time zone changed."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="short_days", db_index=False)
    date = models.DateField()
    ends_at = models.DateTimeField(help_text="When it would have. Its dailies count until then.")
    skipped = models.BooleanField(default=False, help_text="It breaks no streak.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "date"], name="short_day_once")]

    def __str__(self) -> str:
        return f"{self.date} for {self.player}"
