from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin


class FreshAnswersMiddleware(MiddlewareMixin):
    """On Back, a browser would otherwise answer the API's requests from its cache."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.path.startswith("/api/"):
            response.setdefault("Cache-Control", "no-store")
        return response
