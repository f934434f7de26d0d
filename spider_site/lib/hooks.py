"""How a lower package has higher ones do their part, without importing them."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Hook(Generic[Arguments, Answer]):
    """Calls its steps in order. `spider_site/wiring.py` sets them, and without them it raises."""

    steps: list[Callable[Arguments, Answer]]

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Answer]:
        return [step(*args, **kwargs) for step in self.steps]
