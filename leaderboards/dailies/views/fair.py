import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.deals.models import Daily
from game.engine.cards import SUIT_COUNTS
from leaderboards.dailies.serializers import DailyProofSerializer
from leaderboards.serializers import BoardQuery
from spider_site.lib.pages import page, query_of

PROOFS_A_PAGE = 21


@page
def fair(request: HttpRequest) -> HttpResponse:
    query = query_of(request, BoardQuery)
    found = Daily.objects.filter(
        suits=query["suits"], date__lte=query.get("date", datetime.date.max)
    )
    newest = found.select_related("deal").order_by("-date")[: PROOFS_A_PAGE + 1]
    proofs = [DailyProofSerializer(one).data for one in newest]
    context = {
        "proofs": proofs[:PROOFS_A_PAGE],
        "older": proofs[PROOFS_A_PAGE:],
        "suits": query["suits"],
        "suit_counts": SUIT_COUNTS,
    }
    return render(request, "dailies/fair.html", context)
