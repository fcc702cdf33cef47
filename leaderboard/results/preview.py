"""The image that a shared link unfurls with. It has no card's rank, and no player's name.

A name may be in any script, and may be withdrawn; the preview's title carries it as text.
"""

import textwrap
from functools import cache, lru_cache
from io import BytesIO

from django.conf import settings
from PIL import Image, ImageDraw, ImageFont

from accounts.branding import GAME_NAME

from .sharing import Picture

SIZE = 1200, 630
FELT, GOLD, WHITE, MUTED, STUCK = "#17493a", "#f4bd4f", "#fffefb", "#c3dccf", "#5d7f73"
PILE_COLOURS = ("#6fcf8a", "#6fc7ff", "#c3a8ff", "#ff9d5c")
MARGIN, TEXT_WIDTH = 64, 490
CARD, COLUMN, STEP, COLUMNS_LEFT = (96, 134), 112, 30, 592
# A longer name of the site takes two lines.
NAME_LINE = 22
# Pillow smooths no shape, so a card is drawn larger and scaled down.
SCALE = 4
# As on the table's Home button.
ARROW = [(0, -10), (9, 0), (4, 0), (4, 9), (-4, 9), (-4, 0), (-9, 0)]


def draw(deal: str, score: int, outcome: str, terms: str, picture: Picture) -> bytes:
    # For a letter that it lacks, the font would draw a box.
    site = settings.SITE_NAME if all(map(_is_in_font, settings.SITE_NAME)) else GAME_NAME
    return _draw(site, deal, score, outcome, terms, picture)


@lru_cache(64)
def _draw(site: str, deal: str, score: int, outcome: str, terms: str, picture: Picture) -> bytes:
    image = Image.new("RGB", SIZE, FELT)
    pen = ImageDraw.Draw(image)
    _write_name(pen, site)
    _write(pen, deal, 178, 44, MUTED)
    _write(pen, str(score), 430, 250, GOLD, weight=5)
    _write(pen, outcome, 510, 46, WHITE, weight=1)
    _write(pen, terms, 566, 36, MUTED)
    columns = [[GOLD] * picture.straight_home]
    for bar, colour in zip(picture.piles, PILE_COLOURS, strict=False):
        columns.append([colour] * bar.home + [STUCK] * bar.stuck)
    room = SIZE[1] - 2 * MARGIN - CARD[1]
    step = min(STEP, room / max(1, max(map(len, columns)) - 1))
    for column, colours in enumerate(columns):
        for row, card in enumerate(map(_card, colours or [FELT])):
            image.paste(card, (COLUMNS_LEFT + column * COLUMN, MARGIN + round(row * step)), card)
    image.save(png := BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


@cache
def _is_in_font(letter: str) -> bool:
    font = ImageFont.load_default(20)
    return bytes(font.getmask(letter)) != bytes(font.getmask("\uffff"))


def _write_name(pen: ImageDraw.ImageDraw, name: str) -> None:
    if len(name) <= NAME_LINE:
        _write(pen, name, 118, 68, WHITE, weight=1)
        return
    splits = (textwrap.wrap(name, width) for width in range(NAME_LINE, len(name) + 1))
    lines = next(each for each in splits if len(each) <= 2)
    size = min(_size_that_fits(line, 42) for line in lines)
    for line, baseline in zip(lines, (76, 122), strict=False):
        _write(pen, line, baseline, size, WHITE)


def _size_that_fits(text: str, size: float) -> float:
    return min(size, size * TEXT_WIDTH / max(1, ImageFont.load_default(size).getlength(text)))


def _write(
    pen: ImageDraw.ImageDraw, text: str, baseline: int, size: float, colour: str, weight: int = 0
) -> None:
    font = ImageFont.load_default(_size_that_fits(text, size))
    pen.text((MARGIN, baseline), text, colour, font, anchor="ls", stroke_width=weight)


@cache
def _card(colour: str) -> Image.Image:
    width, height = (side * SCALE for side in CARD)
    card = Image.new("RGBA", (width, height), FELT + "00")
    pen = ImageDraw.Draw(card)
    edge = STUCK if colour == FELT else FELT
    pen.rounded_rectangle((0, 0, width - 1, height - 1), 14 * SCALE, colour, edge, 3 * SCALE)
    if colour == GOLD:
        size = 2.6 * SCALE
        pen.polygon([(width / 2 + x * size, height / 2 + y * size) for x, y in ARROW], WHITE)
    return card.reduce(SCALE)
