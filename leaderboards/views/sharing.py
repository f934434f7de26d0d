"""A daily's result to pass on, as text and as a picture. Neither shows a card or a move."""

import io
import math
import uuid

from django.conf import settings
from django.contrib.staticfiles import finders
from django.urls import reverse
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_vite.core.asset_loader import DjangoViteAssetLoader
from PIL import Image, ImageDraw, ImageFont

from game.deals.models import DAILY_SUITS
from game.play.progress import Progress, each_move
from game.templatetags.figures import clock, suit_count
from leaderboards.models import Result

CARD_SIZE = (1200, 630)
METER_LENGTH = 8
_FONT = "node_modules/@fontsource/fraunces/files/fraunces-latin-600-normal.woff2"
_LAST_LETTER = "ÿ"  # that the font has
_FELT, _LIGHT_FELT, _CREAM, _GOLD, _PALE = "#0d3a27", "#1d6e4a", "#fffefb", "#f2cd6f", "#cfe3d6"


def address(route: str, game_id: uuid.UUID) -> str:
    """A chat's preview names no language, so a link carries that of whoever shared it."""
    language = translation.get_language()
    query = None if language == settings.LANGUAGE_CODE else {"language": language}
    return reverse(route, args=[game_id], query=query)


def meter(result: Result, par: int) -> int:
    """How near a win is to par, out of `METER_LENGTH`. Only par fills it. A loss has its runs."""
    if not result.won:
        return result.mark.runs
    return max(1, min(METER_LENGTH, METER_LENGTH * par // result.moves))


def summary(result: Result, par: int) -> str:
    if result.won:
        words = ngettext(
            "%(moves)d move (par %(par)d)", "%(moves)d moves (par %(par)d)", result.moves
        ) % {"moves": result.moves, "par": par}
    else:
        words = ngettext(
            "%(runs)d of 8 runs, %(cards)d card face down",
            "%(runs)d of 8 runs, %(cards)d cards face down",
            result.face_down,
        ) % {"runs": result.mark.runs, "cards": result.face_down}
    return " · ".join([words, clock(result.wall_seconds), *_marks(result)])


def as_text(result: Result, par: int, streak: int) -> str:
    title = _("Spider daily %(date)s") % {"date": result.date}
    lines = [title if result.suits == DAILY_SUITS else f"{title} · {suit_count(result.suits)}"]
    if result.won:
        points = ngettext("%(score)d point", "%(score)d points", result.score)
        bar = ("🟩" * meter(result, par)).ljust(METER_LENGTH, "⬜")
        lines.append(f"{bar} {points % {'score': result.score}}")
    else:
        lines += _stages(result)
    lines.append(summary(result, par))
    if streak > 1:
        days = ngettext("%(days)d day in a row", "%(days)d days in a row", streak)
        lines.append("🔥 " + days % {"days": streak})
    return "\n".join(lines)


def _stages(loss: Result) -> list[str]:
    """A row for the opening and for each deal: green for runs, and yellow for cards turned."""
    game, hidden = loss.game, Progress().face_down
    marks = each_move(game.deal.order, game.relaxed, game.move_texts())
    furthest = {mark.deals_used: mark for mark in sorted(marks, key=lambda mark: mark.how_far)}
    rows = []
    for _deals, mark in sorted(furthest.items()):
        turned = math.ceil(METER_LENGTH * (hidden - mark.face_down) / hidden)
        rows.append(("🟩" * mark.runs).ljust(turned, "🟨").ljust(METER_LENGTH, "⬜"))
    return rows


def as_png(result: Result, par: int) -> bytes:
    """It has no name on it, since chat services keep their copies for ever."""
    has_the_letters = max(_("Spider daily") + _("points")) <= _LAST_LETTER
    with translation.override(translation.get_language() if has_the_letters else "en"):
        return _draw(result, par)


def _draw(result: Result, par: int) -> bytes:
    assert result.date
    glow = Image.radial_gradient("L").resize((2400, 1800)).crop((1000, 850, 2200, 1480))
    image = Image.composite(
        Image.new("RGB", CARD_SIZE, _FELT), Image.new("RGB", CARD_SIZE, _LIGHT_FELT), glow
    )
    draw = ImageDraw.Draw(image)

    def write(x: float, baseline: int, text: str, size: int, colour: str) -> float:
        room = CARD_SIZE[0] - 60 - x
        font = _font(min(size, int(size * room / _font(size).getlength(text))))
        draw.text((x, baseline), text, colour, font, anchor="ls")
        return x + font.getlength(text)

    end = write(80, 120, _("Spider daily"), 56, _GOLD)
    date = date_format(result.date, _("j F Y"))
    write(end + 32, 120, f"{date} · {suit_count(result.suits)}", 40, _PALE)
    end = write(74, 340, str(result.score), 220, _CREAM)
    write(end + 24, 340, _("points"), 56, _PALE)
    write(80, 560, summary(result, par), 40, _CREAM)
    for index in range(METER_LENGTH):
        box = (80 + 76 * index, 394, 140 + 76 * index, 478)
        draw.rounded_rectangle(box, 8, _GOLD if index < meter(result, par) else None, _GOLD, 3)
    output = io.BytesIO()
    image.save(output, "PNG", compress_level=3)
    return output.getvalue()


def _marks(result: Result) -> list[str]:
    marks = {
        _("pure"): result.pure,
        _("with hints"): result.hinted,
        _("unranked"): result.won and not result.ranked and not result.hinted,
        _("relaxed"): result.relaxed,
        _("too fast"): result.too_fast,
    }
    return [mark for mark, applies in marks.items() if applies]


def _font(size: int) -> ImageFont.FreeTypeFont:
    """The site's own display face, from the bundle."""
    url = DjangoViteAssetLoader.instance().generate_vite_asset_url(_FONT)
    return ImageFont.truetype(str(finders.find(url.removeprefix("/static/"))), size)
