from typing import Literal, TypeAlias

# Face-down cards by column, face-up cards by column, the stock, and the number of runs off.
_Position: TypeAlias = tuple[list[list[int]], list[list[int]], list[int], int]
# Source, target and count. A deal is all zeros.
_Move: TypeAlias = tuple[int, int, int]

def search(
    position: _Position, relaxed: bool, shorten: bool, nodes: int | None, seconds: float | None, /
) -> tuple[Literal["winnable", "lost", "unknown"], list[_Move], int]: ...
def fewest(
    position: _Position, goal: int, most_layouts: int, /
) -> tuple[list[_Move], int, int, int] | None: ...
def legal_moves(position: _Position, relaxed: bool, /) -> list[_Move]: ...
def play(position: _Position, move: _Move, relaxed: bool, /) -> _Position: ...
