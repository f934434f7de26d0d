"""An error as the API gives it: a code for programs, and words for people."""

from http import HTTPStatus
from typing import Any

from django.http import JsonResponse

SCHEMA = {
    "type": "object",
    "properties": {"code": {"type": "string"}, "detail": {"type": "string"}},
    "required": ["code", "detail"],
}


def error_body(code: str, detail: object, **extra: Any) -> dict[str, Any]:
    # It may quote the request, whose JSON can hold half a character that UTF-8 can't.
    words = str(detail).encode(errors="backslashreplace").decode()
    return {"code": code, "detail": words, **extra}


def error_response(status: int, code: str, detail: object, retry_after: int = 0) -> JsonResponse:
    """For a layer outside the API's views. Inside them, raise a `Refusal`."""
    response = JsonResponse(error_body(code, detail), status=status)
    if retry_after:
        response["Retry-After"] = retry_after
    if status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    return response
