"""A position as a database column."""

from typing import Any

from django.db import models

from game.engine.notation import format_position, parse_position
from game.engine.position import Position


class PositionField(models.Field[Position, Position]):
    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> Any:
        return self.to_python(value)

    def to_python(self, value: Any) -> Any:
        return parse_position(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> Any:
        return format_position(value) if isinstance(value, Position) else value

    def value_to_string(self, obj: models.Model) -> str:
        return format_position(self.value_from_object(obj))
