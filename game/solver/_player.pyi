from typing import TypeAlias

# Each column's count face down and cards face up, the deals left, and the completed runs' suits.
_View: TypeAlias = tuple[list[tuple[int, list[int]]], int, list[int]]
# Source, target and count. A deal is all zeros.
_Move: TypeAlias = tuple[int, int, int]
# The fields of `Effort` in native/player/player.hpp.
_Effort: TypeAlias = tuple[int, int, int, int, int, int, float, float, float, int, float, int]

class Model:
    def __init__(self, weights: bytes, suits: int, /) -> None: ...
    def check(self, view: _View, /) -> None: ...
    def plan(self, view: _View, relaxed: bool, effort: _Effort, /) -> tuple[list[_Move], float]: ...
    def plans(
        self, view: _View, relaxed: bool, effort: _Effort, /
    ) -> list[tuple[list[_Move], float]]: ...
    def chance_at_new_card(
        self, view: _View, relaxed: bool, line: list[_Move], effort: _Effort, /
    ) -> float: ...
    def play(
        self, deal: list[int], relaxed: bool, played: list[_Move], effort: _Effort, /
    ) -> tuple[list[_Move], float, float]: ...
