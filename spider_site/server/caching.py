from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from spider_site.lib.pages import is_api


class FreshAnswersMiddleware(MiddlewareMixin):
    """On Back, a browser would otherwise answer the API's requests from its cache."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if is_api(request):
            response.setdefault("Cache-Control", "no-store")
        return response
