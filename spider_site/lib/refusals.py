"""A service's ways of saying no. The API turns each into its status, code and words."""

from typing import Any

from rest_framework.exceptions import APIException


class Refusal(APIException):
    status_code = 422
    default_code = "refused"

    def __init__(self, detail: str, code: str | None = None, **extra: Any) -> None:
        super().__init__(detail, code)
        self.extra = extra
        """Further fields of the answer."""


class Conflict(Refusal):
    status_code = 409
    default_code = "conflict"


class TryLater(Refusal):
    status_code = 503
    default_code = "unavailable"
    wait = 1  # DRF sends this as Retry-After
