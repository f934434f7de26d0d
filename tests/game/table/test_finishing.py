from game.engine.finishing import closing_joins
from game.engine.history import replay
from game.engine.moves import UNDO
from game.engine.notation import parse_move
from game.numbered import numbered_deal
from tests.support.front_end import browser_rules


def test_the_server_knows_every_move_that_finish_plays():
    with browser_rules() as ask:
        for suits in (1, 2, 4):
            cards, line, par = numbered_deal(suits, 7)
            joins = closing_joins(replay(cards, line))
            assert 0 < joins < par / 4
            finish = ask(ask="finish", cards=cards, moves=line[:-joins])
            finished = replay(cards, [*line[:-joins], *map(parse_move, finish)])
            assert finished.position.won
            assert closing_joins(finished) == len(finish) == joins


def test_an_undo_is_no_join():
    cards, line, _ = numbered_deal(1, 7)
    assert closing_joins(replay(cards, [*line[:-1], UNDO, *line[-2:]])) == 2
