"""Using a serializer without building it again."""

from functools import cache
from typing import Any

from rest_framework.serializers import Serializer, ValidationError


def validated(serializer: type[Serializer[Any]], data: Any) -> dict[str, Any]:
    if data is None:
        raise ValidationError("The body must be a JSON object.")
    return dict(_instance(serializer).run_validation(data))


def represented(serializer: type[Serializer[Any]], value: Any) -> dict[str, Any]:
    return _instance(serializer).to_representation(value)


@cache
def _instance(serializer: type[Serializer[Any]]) -> Serializer[Any]:
    """Building a serializer's fields costs more than using them."""
    return serializer()
