"""What to offer a player whose game has just ended."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.social.selectors import blocked_ids, companion_ids
from game.engine.cards import SUIT_COUNTS
from game.play.models import Game, Status
from game.templatetags.figures import suit_count
from leaderboards.dailies.selectors.own import usual_suits
from leaderboards.models import Result


class NextStep(NamedTuple):
    text: str
    url: str


def after(game: Game, player: Player) -> NextStep:
    today = list(player.results.filter(date=player.today()).values_list("suits", "won"))
    untried = [suits for suits in SUIT_COUNTS if suits not in dict(today)]
    if not today:
        suits = usual_suits(player)
        return _score_to_beat(player, [suits]) or _daily(_("Play today’s daily"), suits)
    if not any(won for _suits, won in today):
        words = _("Win any of today’s dailies, in any attempt, for your daily streak")
        return NextStep(words, reverse("daily"))
    if rival := _score_to_beat(player, untried):
        return rival
    harder = [suits for suits in untried if suits > game.suits]
    if harder and game.status == Status.WON:
        words = _("Ready for more? Try today’s daily with %(suits)s")
        return _daily(words % {"suits": suit_count(harder[0])}, harder[0])
    return NextStep(_("New dailies come at midnight. See today’s results"), reverse("daily"))


def _score_to_beat(player: Player, suit_counts: list[int]) -> NextStep | None:
    """The best of a friend's, at the fewest suits."""
    rivals = companion_ids(player) - blocked_ids(player)
    wins = Result.objects.filter(
        player__in=rivals, player__is_active=True, date=player.today(), won=True
    )
    best = wins.filter(suits__in=suit_counts).order_by("suits", "-score", "seconds", "pk")
    if (win := best.select_related("player").first()) is None:
        return None
    words = _("Beat %(name)s, who scored %(score)d in today’s daily with %(suits)s")
    facts = {"name": win.player.shown_name, "score": win.score, "suits": suit_count(win.suits)}
    return _daily(words % facts, win.suits)


def _daily(text: str, suits: int) -> NextStep:
    return NextStep(text, reverse("table:daily", query={"suits": suits}))
