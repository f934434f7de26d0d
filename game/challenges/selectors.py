"""Reading challenges and how they came out."""

import datetime
import uuid
from collections import Counter
from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from rest_framework.exceptions import NotFound

from accounts.models import Player
from accounts.social.selectors import blocked_ids
from game.challenges.models import Challenge, Outcome, Reply
from game.play.models import Game
from spider_site.lib.notices import Notice, NoticeKind

INBOX_LENGTH = 30
INVITES_FOR = datetime.timedelta(days=7)


def find_challenge(challenge_id: uuid.UUID, viewer: Player | None) -> Challenge:
    challenge = Challenge.objects.select_related("sender", "deal").filter(pk=challenge_id).first()
    if challenge is None or (viewer and challenge.sender_id in blocked_ids(viewer)):
        raise NotFound(_("There is no such challenge."), "no_such_challenge")
    return challenge


def inbox(player: Player) -> list[Reply]:
    """What waits for the player, then the latest results of challenges sent and received."""
    blocked = blocked_ids(player)
    attempts = latest(Reply.objects.all()).exclude(challenge__sender__in=blocked)
    either_side = Q(player=player) | Q(challenge__in=player.challenges.values("pk"))
    decided = attempts.filter(either_side).exclude(outcome="").exclude(player__in=blocked)
    waiting = latest(_unanswered(player)).exclude(challenge__sender__in=blocked)
    return [*waiting[:INBOX_LENGTH], *decided[:INBOX_LENGTH]]


def challenges_waiting(player: Player) -> Iterator[Notice]:
    waiting = list(_unanswered(player).values_list("challenge", "challenge__sender"))
    blocked = blocked_ids(player) if waiting else ()
    if ids := [challenge for challenge, sender in waiting if sender not in blocked]:
        words = ngettext("%(count)d challenge waiting", "%(count)d challenges waiting", len(ids))
        url = reverse("challenge", args=ids) if len(ids) == 1 else reverse("together") + "#inbox"
        yield Notice(words % {"count": len(ids)}, url, len(ids), kind=NoticeKind.CHALLENGE)


def _unanswered(player: Player) -> QuerySet[Reply]:
    """The challenges that the player has yet to answer, or to finish."""
    return Reply.objects.filter(player=player, outcome="", declined=False)


def latest(attempts: QuerySet[Reply]) -> QuerySet[Reply]:
    related = ("player", "game", "challenge__sender", "challenge__deal")
    return attempts.select_related(*related).defer("challenge__timeline").order_by("-changed_at")


def challenge_record(player: Player, other: Player) -> tuple[int, int, int]:
    return challenge_records(player, [other.username]).get(other.username, (0, 0, 0))


def challenge_records(player: Player, names: list[str]) -> dict[str, tuple[int, int, int]]:
    """The player's wins, losses and draws against each they have met, whoever sent a challenge."""
    decided = Reply.objects.exclude(outcome="")
    received = decided.filter(player=player, challenge__sender__username__in=names)
    sent = decided.filter(challenge__sender=player, player__username__in=names)
    mine = Counter(received.values_list("challenge__sender__username", "outcome"))
    theirs = Counter(sent.values_list("player__username", "outcome"))
    return {
        name: (
            mine[name, Outcome.WON] + theirs[name, Outcome.LOST],
            mine[name, Outcome.LOST] + theirs[name, Outcome.WON],
            mine[name, Outcome.DRAWN] + theirs[name, Outcome.DRAWN],
        )
        for name, _outcome in mine + theirs
    }


def would_spoil(viewer: Player, game: Game) -> bool:
    """Neither side of a challenge may watch the other until the receiver's game has ended."""
    sides = Q(player=viewer, challenge__game=game) | Q(game=game, challenge__sender=viewer)
    return Reply.objects.filter(sides, outcome="").exists()


def challenge_page(game: Game) -> str | None:
    found = Reply.objects.filter(game=game).values_list("challenge", flat=True).first()
    return reverse("challenge", args=[found]) if found else None


def challenge_invites(challenge_id: uuid.UUID) -> bool:
    since = timezone.now() - INVITES_FOR
    fresh = Challenge.objects.filter(created_at__gt=since, sender__is_active=True)
    return fresh.filter(pk=challenge_id).exists()
