from csp.middleware import CSPMiddleware
from django.http import HttpRequest, HttpResponseBase

from spider_site.lib.pages import is_api


class PagesPolicyMiddleware(CSPMiddleware):
    """The API sends no page, and building the policy would cost each move a twentieth more."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        return response if is_api(request) else super().process_response(request, response)
