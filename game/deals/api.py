from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from game.deals.models import Deal
from game.deals.selectors import catalogue_entry


class NumberedDealSerializer(serializers.Serializer[Deal]):
    suits = serializers.IntegerField()
    number = serializers.IntegerField()
    par = serializers.IntegerField()
    cards = serializers.ListField(source="order", child=serializers.CharField())


class NumberedDeal(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(responses=NumberedDealSerializer)
    def get(self, request: Request, suits: int, number: int) -> Response:
        """A numbered deal's cards, which are public, and the par that this release ships."""
        return Response(NumberedDealSerializer(catalogue_entry(suits, number)).data)


urlpatterns = [path("numbered/<int:suits>/<int:number>", NumberedDeal.as_view())]
