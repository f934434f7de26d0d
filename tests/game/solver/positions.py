from game.engine.cards import Card
from game.engine.history import positions_along
from game.engine.notation import parse_cards
from game.engine.position import COLUMNS, RUN_LENGTH, RUNS_TO_WIN, Column, Position, opening
from game.numbered import numbered_deal


def start_of(suits, number=1):
    return opening(numbered_deal(suits, number).cards)


def along_par_line(suits, number):
    return positions_along(start_of(suits, number), numbered_deal(suits, number).solution)


def endgame(*columns, stock=""):
    """Each column is "face-up cards" or "face-down cards / face-up cards". The rest are empty."""
    parts = [text.rpartition("/") for text in (*columns, *[""] * (COLUMNS - len(columns)))]
    laid_out = tuple(Column(parse_cards(down), parse_cards(up)) for down, _, up in parts)
    return with_runs_off(laid_out, parse_cards(stock))


def random_endgame(random, suits, stock_rows):
    """A set of each of `suits`, mostly face down, with so few moves that many such are lost."""
    cards = [Card(rank, suit) for suit in suits for rank in range(1, RUN_LENGTH + 1)]
    # Cards of odd rank don't fit on each other, so they go first: to the stock and the fronts.
    cards.sort(key=lambda card: (card.rank % 2 == 0, random.random()))
    for _ in range(random.randint(1, 2)):
        cards.insert(random.randrange((stock_rows + 1) * COLUMNS), cards.pop())
    stock, table = cards[: stock_rows * COLUMNS], cards[stock_rows * COLUMNS :]
    piles = [tuple(table[index::COLUMNS]) for index in range(COLUMNS)]
    return with_runs_off(tuple(Column(pile[1:], pile[:1]) for pile in piles), tuple(stock))


def with_runs_off(columns, stock):
    in_play = len(stock) + sum(len(down) + len(up) for down, up in columns)
    return Position(columns, stock, ("S",) * (RUNS_TO_WIN - in_play // RUN_LENGTH))
