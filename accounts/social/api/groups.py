from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from accounts.forms import GroupForm
from accounts.models import Group
from accounts.social.selectors import (
    group_of_link,
    groups_of,
    member_names,
    members_seen_by,
    organiser_of,
)
from accounts.social.services import friends, groups
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Refusal
from spider_site.lib.serializing import represented, validated


class GroupNameSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=40)

    def validate_name(self, text: str) -> str:
        return str(GroupForm.base_fields["name"].clean(text))


class GroupsSerializer(serializers.Serializer[Any]):
    results = GroupNameSerializer(many=True)


class MemberSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    display_name = serializers.CharField(help_text="Or else `player`. Namesakes are numbered.")


class GroupSerializer(GroupNameSerializer):
    link = serializers.URLField(help_text="Whoever has it can join. It ends in the group's key.")
    organising = serializers.BooleanField(help_text="Whether the asker is the organiser.")
    members = MemberSerializer(many=True, help_text="The longest-standing first.")


_answers_with_group = extend_schema(request=None, responses={200: GroupSerializer})


def _own_group(request: Request, id: int) -> Group:
    return get_object_or_404(groups_of(player_of(request)), pk=id)


def _answer(request: Request, id: int, status: int = 200) -> Response:
    group, player = _own_group(request, id), player_of(request)
    names = member_names(group)
    facts = {
        "id": group.pk,
        "name": group.name,
        "link": request.build_absolute_uri(reverse("join-group", args=[group.invite_key])),
        "organising": organiser_of(group) == player,
        "members": [
            {"player": each.username, "display_name": names.get(each.pk, each.shown_name)}
            for each in members_seen_by(player, group)
        ],
    }
    return Response(represented(GroupSerializer, facts), status)


class Groups(APIView):
    @extend_schema(responses=GroupsSerializer, operation_id="groups_list")
    def get(self, request: Request) -> Response:
        """The groups that the player is in."""
        return Response(represented(GroupsSerializer, {"results": groups_of(player_of(request))}))

    @extend_schema(request=GroupNameSerializer, responses={201: GroupSerializer})
    def post(self, request: Request) -> Response:
        """Start a group, as its organiser. It takes an account."""
        name = validated(GroupNameSerializer, request.data)["name"]
        if player_of(request).is_guest:
            raise Refusal(_("Sign up to start a group."), "guest")
        return _answer(request, groups.create(player_of(request), name).pk, 201)


class OneGroup(APIView):
    @_answers_with_group
    def get(self, request: Request, id: int) -> Response:
        """A group and its members. It is not found by anyone outside it."""
        return _answer(request, id)

    @extend_schema(request=GroupNameSerializer, responses=GroupSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """As the organiser, rename it."""
        group = _own_group(request, id)
        groups.rename(player_of(request), group, **validated(GroupNameSerializer, request.data))
        return _answer(request, id)


class Join(APIView):
    @_answers_with_group
    def post(self, request: Request, key: str) -> Response:
        """Join by the key at the end of a group's link."""
        rate_limits.spend("invitations", request.user.pk)
        if (group := group_of_link(key)) is None:
            raise friends.dead_link()
        groups.join(player_of(request), group)
        return _answer(request, group.pk)


class Leave(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        """Leave a group. It ends with its last member."""
        groups.leave(player_of(request), _own_group(request, id))
        return Response(status=204)


class Link(APIView):
    @_answers_with_group
    def post(self, request: Request, id: int) -> Response:
        """As the organiser, replace the link. The old one stops working."""
        groups.replace_link(player_of(request), _own_group(request, id))
        return _answer(request, id)


class OneMember(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int, name: str) -> Response:
        """As the organiser, remove a member. That replaces the link too."""
        group = _own_group(request, id)
        groups.remove_member(player_of(request), group, friends.find_player(name))
        return Response(status=204)


urlpatterns = [
    path("groups", Groups.as_view()),
    path("groups/join/<slug:key>", Join.as_view()),
    path("groups/<int:id>", OneGroup.as_view()),
    path("groups/<int:id>/leave", Leave.as_view()),
    path("groups/<int:id>/link", Link.as_view()),
    path("groups/<int:id>/members/<str:name>", OneMember.as_view()),
]
