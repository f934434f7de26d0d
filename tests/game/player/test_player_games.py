import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from zlib import crc32

import pytest

from game.engine.cards import Card, pack
from game.engine.history import History, positions_along, replay
from game.engine.moves import UNDO
from game.engine.notation import format_moves
from game.engine.position import opening
from game.engine.view import hidden_places
from game.solver.player import Level, ease, grade, play_deal
from tests.support.tables import shuffled

pytestmark = pytest.mark.slow

# A checksum of one game. It is the same on every machine, and any change to the search, the efforts
# or the weights shows here. Update it once the change has won the paired test in docs/solver.md.
SIGNATURE = {
    (1, "beginner"): 3783280864,
    (2, "regular"): 3694278792,
    (1, "expert"): 1230559429,
    (2, "expert"): 1503692566,
    (4, "expert"): 167041572,
}


@cache
def first_game(suits, level):
    return play_deal(shuffled(suits, 1), level=level).moves


def wins(suits, level, games):
    return sum(play_deal(shuffled(suits, seed), level=level).won for seed in range(games))


def with_unseen_cards_rearranged(history, chance):
    hidden = hidden_places(history.position)
    places = [place for place in range(104) if hidden >> place & 1]
    cards = list(history.deal)
    for place, other in zip(places, chance.sample(places, len(places)), strict=True):
        cards[place] = history.deal[other]
    return tuple(cards)


@pytest.mark.parametrize("suits", [1, 2, 4])
@pytest.mark.parametrize("relaxed", [False, True])
def test_its_games_are_legal_and_have_no_undo(suits, relaxed):
    for seed in range(10):
        deal = shuffled(suits, seed)
        won, moves, _ = play_deal(deal, relaxed=relaxed, level=Level.REGULAR)
        position = replay(deal, moves, relaxed).position
        assert position.won == won
        assert not position.stock
        assert UNDO not in moves


@pytest.mark.parametrize(("suits", "level"), SIGNATURE)
def test_signature(suits, level):
    assert crc32(format_moves(first_game(suits, level)).encode()) == SIGNATURE[suits, level]


@pytest.mark.parametrize(
    ("suits", "level", "trials"),
    [(1, "beginner", 10), (2, "regular", 10), (1, "expert", 4), (2, "expert", 3), (4, "expert", 3)],
)
def test_rearranging_the_unseen_cards_never_changes_its_choice(suits, level, trials):
    chance = random.Random(suits)
    deal, moves = shuffled(suits, 1), first_game(suits, level)
    # From the opening to the last moment at which enough cards are hidden to rearrange.
    positions = positions_along(opening(deal), moves)
    last = sum(hidden_places(position).bit_count() >= 5 for position in positions) - 1
    for trial in range(trials):
        history = replay(deal, moves[: last * trial // (trials - 1)])
        other_deal = with_unseen_cards_rearranged(history, chance)
        assert other_deal != deal
        for move in moves[len(history.moves) :]:
            history.push(move)
            if history.steps[-1].reveals:
                break
        other_moves = play_deal(other_deal, level=level).moves
        assert list(other_moves[: len(history.moves)]) == history.moves


def test_the_same_deal_gives_the_same_game_on_any_thread():
    deals = [shuffled(2, seed) for seed in range(4)] * 3
    play = partial(play_deal, level=Level.REGULAR)
    with ThreadPoolExecutor(4) as pool:
        together = [played.moves for played in pool.map(play, deals)]
    assert together == [play(deal).moves for deal in deals]


def test_each_level_wins_more_than_the_one_below():
    assert wins(2, Level.BEGINNER, 100) + 10 < wins(2, Level.REGULAR, 100)
    assert wins(4, Level.REGULAR, 10) < wins(4, Level.EXPERT, 10)


@pytest.mark.parametrize(("suits", "games", "fewest"), [(1, 50, 38), (2, 60, 20), (4, 150, 4)])
def test_the_weights_still_fit_the_features(suits, games, fewest):
    assert wins(suits, Level.REGULAR, games) >= fewest


def test_under_the_relaxed_rule_it_sometimes_deals_on_a_gap():
    def deals_on_a_gap(deal):
        history = History(deal, relaxed=True)
        for move in play_deal(deal, relaxed=True, level=Level.REGULAR).moves:
            if str(move) == "D" and not all(column.up for column in history.position.columns):
                return True
            history.push(move)
        return False

    assert any(deals_on_a_gap(shuffled(1, seed)) for seed in range(30))


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_each_grade_takes_a_fair_share_of_the_deals(suits):
    grades = [grade(shuffled(suits, seed)) for seed in range(45)]
    assert all(grades.count(name) >= 7 for name in ("easy", "medium", "hard"))


def test_deals_that_look_easier_are_won_more():
    deals = sorted((shuffled(2, seed) for seed in range(60)), key=ease)
    won = [play_deal(deal, level=Level.REGULAR).won for deal in deals]
    assert sum(won[:20]) + 5 < sum(won[-20:])


@pytest.mark.parametrize("use", [play_deal, grade])
@pytest.mark.parametrize(
    ("deal", "complaint"),
    [
        ((), "1, 2 or 4 suits"),
        (pack(2)[:-1], "104 cards"),
        (pack(2) * 2, "104 cards"),
        ((Card(1, "S"),) * 104, "more often"),
        ((Card(14, "S"), *pack(1)[1:]), "not a card"),
        ((Card(1, "D"), *pack(2)[1:]), "1, 2 or 4 suits"),
    ],
)
def test_a_malformed_deal_is_refused(use, deal, complaint):
    with pytest.raises(ValueError, match=complaint):
        use(deal)
