"""A daily's result as the picture that a chat shows for its link."""

import io

from django.contrib.staticfiles import finders
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django_vite.core.asset_loader import DjangoViteAssetLoader
from PIL import Image, ImageDraw, ImageFont

from game.templatetags.figures import suit_count
from leaderboards.models import Result
from leaderboards.sharing.story import Square, stages, summary

CARD_SIZE = (1200, 630)
_FONT = "node_modules/@fontsource/fraunces/files/fraunces-latin-600-normal.woff2"
_LAST_LETTER = "ÿ"  # that the font has
_FELT, _LIGHT_FELT, _CREAM, _GOLD, _PALE = "#0d3a27", "#1d6e4a", "#fffefb", "#f2cd6f", "#cfe3d6"
_FILLS = {Square.RUN: "#6fd3a2", Square.TURNED: _GOLD, Square.HIDDEN: None}
_GRID_LEFT, _GRID_TOP, _PITCH, _SQUARE = 730, 180, 50, 42


def as_png(result: Result) -> bytes:
    """It has no name on it, since chat services keep their copies for ever."""
    has_the_letters = max(_("Spider daily") + _("points")) <= _LAST_LETTER
    with translation.override(translation.get_language() if has_the_letters else "en"):
        return _draw(result)


def _draw(result: Result) -> bytes:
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
    write(74, 380, str(result.score), 220, _CREAM)
    write(80, 455, _("points"), 56, _PALE)
    write(80, 560, summary(result), 40, _CREAM)
    for down, row in enumerate(stages(result)):
        for across, square in enumerate(row):
            x, y = _GRID_LEFT + _PITCH * across, _GRID_TOP + _PITCH * down
            fill = _FILLS[square]
            draw.rounded_rectangle((x, y, x + _SQUARE, y + _SQUARE), 7, fill, fill or _PALE, 2)
    output = io.BytesIO()
    image.save(output, "PNG", compress_level=3)
    return output.getvalue()


def _font(size: int) -> ImageFont.FreeTypeFont:
    """The site's own display face, from the bundle."""
    url = DjangoViteAssetLoader.instance().generate_vite_asset_url(_FONT)
    return ImageFont.truetype(str(finders.find(url.removeprefix("/static/"))), size)
