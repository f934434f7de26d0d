import datetime
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext as _
from rest_framework import serializers

from leaderboards.notices import hours
from leaderboards.notices.channels import push

AUTH_BYTES, POINT_BYTES = 16, 65


class RemindersSerializer(serializers.Serializer[Any]):
    daily_at = serializers.TimeField(
        format="%H:%M",
        input_formats=["%H:%M"],
        allow_null=True,
        required=False,
        help_text="From 07:00 to 21:59 in the player's zone. Null is off.",
    )
    week = serializers.BooleanField(required=False, help_text="Each group's recap, on Monday.")

    def validate_daily_at(self, time: datetime.time | None) -> datetime.time | None:
        if time is not None and not hours.is_daytime(time):
            raise serializers.ValidationError(
                _("Nothing is sent at night. Choose a time from 07:00 to 21:59.")
            )
        return time


class RemindersForm(RemindersSerializer):
    """The page's form, where a box that isn't sent is off."""

    week = serializers.BooleanField(default=False)
    news = serializers.BooleanField(default=False)
    by_mail = serializers.BooleanField(default=False)


class PushKeysSerializer(serializers.Serializer[Any]):
    p256dh = serializers.RegexField(r"\A[A-Za-z0-9_-]+=*\Z", max_length=88)
    auth = serializers.RegexField(r"\A[A-Za-z0-9_-]+=*\Z", max_length=24)

    def validate(self, keys: dict[str, str]) -> dict[str, str]:
        try:
            point, auth = (urlsafe_base64_decode(keys[name]) for name in ("p256dh", "auth"))
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            point = auth = b""
        if (len(point), len(auth)) != (POINT_BYTES, AUTH_BYTES):
            raise serializers.ValidationError("These are not the keys of a push subscription.")
        return keys


class PushSubscriptionSerializer(serializers.Serializer[Any]):
    """A browser's `PushSubscription`, as JSON."""

    endpoint = serializers.CharField(max_length=2000)
    keys = PushKeysSerializer()

    def validate_endpoint(self, endpoint: str) -> str:
        if not push.service_of(endpoint):
            raise serializers.ValidationError(
                _("This browser’s push service is not one that the site knows.")
            )
        return endpoint


class PushKeySerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="The `applicationServerKey`, in base64url.")
