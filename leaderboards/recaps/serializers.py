"""A recap with its names filled in: as data for the page and the picture, and as text."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Group
from game.templatetags.figures import until
from leaderboards.recaps.selectors.recap import Recap, points

NAMES_A_LINE = 3
PEOPLE_IN_TEXT = 8


class RecapLinkSerializer(serializers.Serializer[Any]):
    url = serializers.URLField(help_text="It opens that week's recap to anyone.")


def worded(group: Group, recap: Recap, names: Mapping[int, str]) -> dict[str, Any]:
    def named(players: list[int]) -> str:
        more = len(players) - NAMES_A_LINE
        return ", ".join(names[pk] for pk in players[:NAMES_A_LINE]) + f" +{more}" * (more > 0)

    first, *_days, last = recap.dates
    return {
        "title": _("The week in %(group)s") % {"group": group},
        "dates": until(first, last),
        "highlights": [
            {
                "emoji": one.emoji,
                "title": one.title,
                "names": named(one.players),
                "detail": one.detail,
            }
            for one in recap.highlights
        ],
        "people": [
            {"name": names[row.player_id], "points": points(row.points), "praise": words}
            for row, words in recap.people
        ],
    }


def as_text(told: Mapping[str, Any]) -> str:
    """From what `worded` gives."""
    lines = ["{title} · {dates}".format_map(told)]
    lines += ["{emoji} {title}: {names} · {detail}".format_map(one) for one in told["highlights"]]
    lines += ["{name}: {praise}".format_map(one) for one in told["people"][:PEOPLE_IN_TEXT]]
    if (more := len(told["people"]) - PEOPLE_IN_TEXT) > 0:
        lines.append(f"+{more}")
    return "\n".join(lines)
