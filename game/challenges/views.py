"""A challenge has one address: the invitation, the table with the ghost, and then the outcome."""

import uuid

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer_of
from accounts.models import Player
from accounts.social.selectors import blocked_ids, companion_ids
from game.challenges.models import Challenge
from game.challenges.selectors import challenge_record, challenge_records, find_challenge
from game.challenges.serializers import challenge_view
from game.table.views import render_table
from spider_site.lib.pages import live_page

MOST_OFFERED = 50


@live_page
def pass_on(request: HttpRequest, game_id: uuid.UUID) -> HttpResponse:
    """Its script makes the challenge, so that merely fetching the address changes nothing."""
    return render(request, "challenges/making.html", {"game_id": game_id})


@live_page
def challenge(request: HttpRequest, challenge_id: uuid.UUID) -> HttpResponse:
    viewer = viewer_of(request)
    challenge = find_challenge(challenge_id, viewer)
    view = challenge_view(challenge, viewer)
    context = {"challenge": challenge, "view": view, "theirs": view["ghost"][-1]}
    if viewer and viewer == challenge.sender:
        context["link"] = request.build_absolute_uri(challenge.get_absolute_url())
        context["friends"] = _not_yet_asked(viewer, challenge)
        records = challenge_records(viewer, [each["player"] for each in view["attempts"]])
        context["attempts"] = [(each, records.get(each["player"])) for each in view["attempts"]]
        return render(request, "challenges/sent.html", context)

    context["attempt"] = attempt = next(iter(view["attempts"]), None)
    if viewer and attempt and attempt["outcome"]:
        context["record"] = challenge.sender and challenge_record(viewer, challenge.sender)
        return render(request, "challenges/outcome.html", context)
    if view["game"]:
        config = {"game": str(view["game"])}
        return render_table(request, "challenges/table.html", config, context)
    return render(request, "challenges/invitation.html", context)


def _not_yet_asked(sender: Player, challenge: Challenge) -> list[Player]:
    friends = Player.objects.filter(
        pk__in=companion_ids(sender) - blocked_ids(sender), is_active=True
    )
    return list(
        friends.exclude(attempts__challenge=challenge).order_by("folded_name")[:MOST_OFFERED]
    )
