"""A known way to lose a won game: a win of one numbered deal, and a move that throws it away."""

from game.engine.notation import parse_move, parse_solution
from game.numbered import numbered_deal

SUITS, NUMBER = 4, 6
CARDS = numbered_deal(SUITS, NUMBER).cards
LINE = parse_solution("""
    D 2-7 5-2 6-7 9-3 8-3 7-8x3 8-1x4 3-8 8-7x2 4-9 7-4x3 8-3 4-8x4 4-3 4-3 7-4 7-3 1-7x4 7-4x5
    9-3 D 6-3 10-8 10-7 9-5 8-9x2 10-9 10-8 7-10x3 3-7x2 3-5x2 3-8 9-8x4 D 1-3 1-3 9-3 9-4 9-4
    2-4 2-5 2-3x2 8-5 9-8 5-9x6 5-4 5-10 2-5 2-4 5-2 7-4x3 5-7 5-2 9-1x3 9-5x4 2-9x3 4-2x3 6-2x2
    1-6x4 D 2-3 2-10x2 3-2x2 4-5 6-1x5 6-4 6-2 7-6 5-7x2 5-9x5 5-10 2-5x7 2-7 6-2x2 6-4 9-7x5
    10-7x4 8-6x2 10-8x2 10-4x4 7-10x12 3-9x8 3-2x2 3-10 4-3x4 9-4x3 D 3-1 9-1x6 10-1 4-2 4-6x5
    4-7 6-4x6 6-1x2 10-5 1-5x11 1-6x5 1-7 3-7x5 4-3x7 4-9 3-9x7 3-4 3-1 3-1 3-10 4-3x2 1-4x2
    4-10x3 1-4 4-8x2 1-4 4-8x2 3-1x2 4-2x6 5-8x8 2-3x7 8-2x7 8-10 2-8x8 2-8x2 3-10x7 5-2x3 1-5x3
    1-9 1-8 4-1 4-8 7-1x6 7-5x2 9-2x8 1-9x8 4-5 6-5x5 5-8x7 8-7x12
""")
AT, FATAL = 98, parse_move("7-6x2")
