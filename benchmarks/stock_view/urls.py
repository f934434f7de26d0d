"""Three of the site's routes in outline, so that one client drives both."""

import secrets

from django.contrib.auth import login
from django.contrib.auth.models import User
from django.db import transaction
from django.urls import path
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from benchmarks.stock_view.models import Counter, Entry


@api_view(["POST"])
def guests(request: Request) -> Response:
    login(request._request, User.objects.create_user(secrets.token_hex(8)))
    return Response({})


@api_view(["POST"])
def games(request: Request) -> Response:
    return Response({"id": Counter.objects.create(owner=request.user).pk})


@api_view(["POST"])
@permission_classes([IsAuthenticated])
def moves(request: Request, id: int) -> Response:
    with transaction.atomic():
        counter = Counter.objects.select_for_update().get(pk=id, owner=request.user)
        Entry.objects.create(counter=counter, text=request.data["moves"][0])
        counter.count += 1
        counter.save(update_fields=["count"])
    return Response({"moves": counter.count})


urlpatterns = [
    path("api/v1/guests", guests),
    path("api/v1/games", games),
    path("api/v1/games/<int:id>/moves", moves),
]
