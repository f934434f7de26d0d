"""The lessons. Each is a puzzle with words, and with few moves to choose from."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from game.engine.cards import PACK_SIZE
from game.engine.goals import Goal, Task
from game.engine.notation import parse_cards
from game.engine.position import COLUMNS, RUN_LENGTH
from game.engine.view import ColumnView, View, masked
from game.solver.advice import Situation, situation_fields


class Lesson(NamedTuple):
    title: StrOrPromise
    columns: str
    """Between bars. The columns that begin with `#` share the face-down cards."""
    goal: Goal
    moves: int
    teaching: StrOrPromise
    after_a_slip: StrOrPromise
    moral: StrOrPromise
    suits: int = 2
    deals_left: int = 5
    runs: str = ""

    @property
    def view(self) -> View:
        written = self.columns.split("|")
        faces = [parse_cards(column.strip("# ")) for column in written]
        off_table = COLUMNS * self.deals_left + RUN_LENGTH * len(self.runs)
        hidden = PACK_SIZE - off_table - sum(map(len, faces))
        covering = [at for at, column in enumerate(written) if "#" in column]
        piles = [covering[card % len(covering)] for card in range(hidden)]
        columns = tuple(ColumnView(piles.count(at), up) for at, up in enumerate(faces))
        return View(columns, self.deals_left, tuple(self.runs))

    @property
    def task(self) -> Task:
        return Task(masked(self.view), self.goal, self.moves)

    def fields(self) -> dict[str, Any]:
        named = ("title", "goal", "moves", "teaching", "after_a_slip", "moral")
        table = situation_fields(Situation(self.view, self.suits, False))
        return table | {name: getattr(self, name) for name in named}


RULES = {
    "move": Lesson(
        _("Move a card"),
        "# KS | # 3S | # JS | # 7S | # 5S | # KS | # 8S | # 3S | # JS | # AS",
        Goal.TURN_CARD,
        1,
        _("A card goes on a card one rank higher. Tap the 7 and then the 8, or drag it there."),
        _("The 7 goes on the 8."),
        _("A face-down card turns as soon as nothing covers it."),
        suits=1,
    ),
    "any-suit": Lesson(
        _("Any suit will do"),
        "# KS | # 9H 4S | # QH 5H | # KH | # 2S TS | # 7S | # AH | # 7H | # KS | # AS",
        Goal.TURN_CARD,
        2,
        _("The suits need not match. Find a place for the 4, and then for the 9 behind it."),
        _("The 4 goes on the 5, and the 9 on the 10."),
        _("Each card that you turn gives you more to work with."),
    ),
    "runs": Lesson(
        _("Move a run"),
        "# KS | # 8H 7S 6H | # JH | # 9H | # 3S | # 8S 7S 6S | # KH | # AS | # JS | # 3H",
        Goal.TURN_CARD,
        1,
        _("Cards of one suit that count down move together. Which 8 can go to the 9? Tap that 8."),
        _("Only the three spades can move together."),
        _("Mixed suits can lie on each other, but they cannot move together."),
    ),
    "gaps": Lesson(
        _("An empty column"),
        "# 9S 3H | # 5H JS | # KS | | # 2H 7S | # 4S 9H | # QS 5S | # 6H JH | # TS 3S | # TH 7H",
        Goal.TURN_CARD,
        1,
        _("An empty column takes any card, even a king. Use it to turn a card."),
        _("That move turns no card. Only the king lies right on a face-down card."),
        _("An empty column is the only place that a king can go."),
    ),
    "deal": Lesson(
        _("Deal more cards"),
        "# 9H 3S | # 5H JS | # 3H KS | | # KH 7S | # AH 9S | # 7H 5S | # 3H JS | # JH 3S | # 9H AS",
        Goal.DEAL,
        2,
        _("When you are stuck, deal. First put any card in the empty column, then tap the stock."),
        _("Every column holds a card now, so you can deal."),
        _("A deal puts a new card on every column. A game has five deals."),
    ),
    "win": Lesson(
        _("Win the game"),
        " | | 4S 3S 2S AS | | KS QS JS TS 9S | | 8S 7S 6S 5S | | | ",
        Goal.WIN,
        2,
        _("King to ace of one suit leaves the table. Seven runs have gone: finish the eighth."),
        _("Move each run whole: the 8 goes on the 9, and the 4 on the 5."),
        _("Eight runs win the game. Those are all the rules."),
        suits=1,
        deals_left=0,
        runs="SSSSSSS",
    ),
}
CRAFT = {
    "in-suit": Lesson(
        _("Build in suit"),
        "# KS | # 3H | # 9S 7H | # JS | # 8S | # 5H | # 9H 7S | # KH | # AS | # 3S",
        Goal.TURN_CARD,
        2,
        _("Both 7s fit on the 8, and each hides a 9. Choose the 7 that leaves the 8 free to move."),
        _("A heart on the 8 of spades would pin it down."),
        _("Given the choice, build in suit: the cards stay free to move."),
    ),
    "high-first": Lesson(
        _("Move the higher card first"),
        "# KS | # TS 5S | # 2H | # 9H 6H | # KH | # JS 7S | # 2S | # KS | # 2H | # KH",
        Goal.TURN_CARD,
        3,
        _("The 5 and the 6 can both move, and the order matters. Get the 9 to the 10."),
        _("The 6 must leave the 9 before the 5 lands on it. Then the 5 can leave the 10."),
        _("When suits differ, move the higher card first, before a lower one pins it."),
    ),
    "free-a-column": Lesson(
        _("Empty a column"),
        "# KS | # 9S 4H | # 9H | QS 6H 3S | # AH 7S | # 2H TS | # KH | # AS | # 4S | # 7H",
        Goal.FREE_COLUMN,
        3,
        _("One column has no face-down cards. Clear it."),
        _("Stay with the short column: the 3, the 6 and the queen each have a place."),
        _("An empty column is the best tool in the game, so work on the shortest one."),
    ),
    "mixed-suits": Lesson(
        _("Carry mixed suits"),
        "# 3S KS | # 5H JS | 7H 6S | | # QH 8S | # 9S 3H | # KH AS | # 5S KH | # TS 3S | # 8H AH",
        Goal.FREE_COLUMN,
        3,
        _("The 7 and the 6 differ in suit. Carry both to the 8, by way of the empty column."),
        _("Park the 6 in the empty column, move the 7, and then bring the 6 after it."),
        _("In a game you can drag mixed suits, and the table makes these moves for you."),
    ),
    "borrow": Lesson(
        _("Borrow an empty column"),
        "# 3S KS | TS 5H | # 6H 9S | | # 2S JH | # 7S 3H | # KH AS | # 5S KH | # QS 3S | # 8H AH",
        Goal.FREE_COLUMN,
        4,
        _("The 5 and the 9 each hide the card that the other needs. End with two empty columns."),
        _("Park the 5 or the 9, move the other, and fetch it back. The 10 goes on the jack."),
        _("Before you fill an empty column, see how you will empty it again."),
    ),
    "tidy": Lesson(
        _("Tidy before a deal"),
        "# KS | # 9H 8S | # JH | # 2H 9S | # AS | # 5S 4H | # KH | # QS 5H | # JS | # AH",
        Goal.DEAL,
        3,
        _("A deal covers every column. First move two cards onto their own suits, and then deal."),
        _("The 8 of spades belongs on the 9 of spades, and the 4 of hearts on the 5 of hearts."),
        _("Runs in suit are quick to dig out and move after a deal."),
    ),
}
LESSONS = RULES | CRAFT
