"""The image that a shared link unfurls with. It has no card's rank, and no name.

A name may be in any script, and may be withdrawn; the preview's title carries it as text.
"""

from functools import cache, lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from .sharing import Picture

SIZE = 1200, 630
FELT, GOLD, WHITE, MUTED, STUCK = "#17493a", "#f4bd4f", "#fffefb", "#c3dccf", "#5d7f73"
PILE_COLOURS = ("#6fcf8a", "#6fc7ff", "#c3a8ff", "#ff9d5c")
MARGIN, TEXT_WIDTH = 64, 490
CARD, COLUMN, STEP, COLUMNS_LEFT = (96, 134), 112, 30, 592
# Pillow smooths no shape, so a card is drawn larger and scaled down.
SCALE = 4
# As on the table's Home button.
ARROW = [(0, -10), (9, 0), (4, 0), (4, 9), (-4, 9), (-4, 0), (-9, 0)]


@lru_cache(64)
def draw(deal: str, score: int, outcome: str, terms: str, picture: Picture) -> bytes:
    image = Image.new("RGB", SIZE, FELT)
    pen = ImageDraw.Draw(image)
    _write(pen, "Calculation", 118, 68, WHITE, weight=1)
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


def _write(
    pen: ImageDraw.ImageDraw, text: str, baseline: int, size: int, colour: str, weight: int = 0
) -> None:
    width = pen.textlength(text, ImageFont.load_default(size))
    font = ImageFont.load_default(min(size, size * TEXT_WIDTH / max(1, width)))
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
