"""Who runs this site, and what it keeps."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from spider_site.embedded import backups


@require_safe
def about_the_site(request: HttpRequest, template: str) -> HttpResponse:
    context = {
        "operator": settings.OPERATOR_NAME,
        "contact": settings.OPERATOR_CONTACT,
        "invited_only": settings.INVITED_ONLY,
        "guest_idle_days": settings.GUEST_IDLE_DAYS,
        "backups_kept": settings.BACKUPS_KEPT if backups.are_wanted() else 0,
    }
    return render(request, template, context)
