"""The words of the pages' scripts, one language at a time."""

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.i18n import JavaScriptCatalog

from accounts.languages import is_shipped

# Naming a package leaves out the words of Django's admin.
_words = JavaScriptCatalog.as_view(packages=["game.table"])


@gzip_page
@cache_control(max_age=3600)
def script(request: HttpRequest, language: str) -> HttpResponseBase:
    if not is_shipped(language):
        raise Http404
    with translation.override(language):
        return _words(request)
