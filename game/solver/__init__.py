"""Finds winning lines, seeing every card. See docs/solver.md."""

from game.solver.search import Solution, Verdict, solve

__all__ = ["Solution", "Verdict", "solve"]
