"""A daily win to pass on, as text and as a picture. Neither shows a card or a move."""

import io

from django.contrib.staticfiles import finders
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django_vite.core.asset_loader import DjangoViteAssetLoader
from PIL import Image, ImageDraw, ImageFont

from game.templatetags.figures import clock
from leaderboards.models import Result

CARD_SIZE = (1200, 630)
METER_LENGTH = 8
_FONT = "node_modules/@fontsource/fraunces/files/fraunces-latin-600-normal.woff2"
_FELT, _LIGHT_FELT, _CREAM, _GOLD, _PALE = "#0d3a27", "#1d6e4a", "#fffefb", "#f2cd6f", "#cfe3d6"


def meter(result: Result, par: int) -> int:
    """How near to par, out of `METER_LENGTH`. Only par itself fills it."""
    return max(1, min(METER_LENGTH, METER_LENGTH * par // result.moves))


def summary(result: Result, par: int) -> str:
    words = _("%(moves)d moves (par %(par)d)") % {"moves": result.moves, "par": par}
    return " · ".join([words, clock(result.wall_seconds), *_marks(result)])


def as_text(result: Result, par: int, streak: int) -> str:
    filled = meter(result, par)
    points = _("%(score)d points") % {"score": result.score}
    lines = [
        _("Spider daily %(date)s") % {"date": result.date},
        f"{'🟩' * filled}{'⬜' * (METER_LENGTH - filled)} {points}",
        summary(result, par),
    ]
    if streak > 1:
        lines.append("🔥 " + _("%(days)d days in a row") % {"days": streak})
    return "\n".join(lines)


def as_png(result: Result, par: int) -> bytes:
    """It has no name on it, since chat services keep their copies for ever."""
    assert result.date
    glow = Image.radial_gradient("L").resize((2400, 1800)).crop((1000, 850, 2200, 1480))
    image = Image.composite(
        Image.new("RGB", CARD_SIZE, _FELT), Image.new("RGB", CARD_SIZE, _LIGHT_FELT), glow
    )
    draw = ImageDraw.Draw(image)

    def write(x: float, baseline: int, text: str, size: int, colour: str) -> float:
        font = _font(size)
        draw.text((x, baseline), text, colour, font, anchor="ls")
        return x + font.getlength(text)

    end = write(80, 120, _("Spider daily"), 56, _GOLD)
    write(end + 32, 120, date_format(result.date, "j F Y"), 40, _PALE)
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
        _("unranked"): not result.ranked and not result.hinted,
        _("relaxed"): result.relaxed,
        _("too fast"): result.too_fast,
    }
    return [mark for mark, applies in marks.items() if applies]


def _font(size: int) -> ImageFont.FreeTypeFont:
    """The site's own display face, from the bundle."""
    url = DjangoViteAssetLoader.instance().generate_vite_asset_url(_FONT)
    return ImageFont.truetype(str(finders.find(url.removeprefix("/static/"))), size)
