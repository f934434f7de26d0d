"""The OpenAPI description, and what it can't infer from the views."""

from functools import cache
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from spider_site.lib import errors


def add_errors(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """Any route may answer with an error."""
    result["components"]["schemas"]["Error"] = errors.SCHEMA
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["default"] = {"content": content, "description": ""}
    return result


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


@cache
def description() -> dict[str, Any]:
    """It takes about a second to make, and changes only with the code."""
    return dict(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


class Description(SpectacularJSONAPIView):
    authentication_classes = []

    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return Response(description())
