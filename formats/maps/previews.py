"""Draws a map as the rules see it, over its own picture, so that a person can check an import at a glance."""

from io import BytesIO
from typing import TYPE_CHECKING, TypeAlias

from ...engine.geometry import Cell, Door, Grid
from .images import opened, png

if TYPE_CHECKING:
    from PIL.Image import Image as Picture
    from PIL.ImageDraw import ImageDraw

_Color: TypeAlias = tuple[int, int, int]

_SIDE = 1400  # pixels, roughly, along the longer side
_MARGIN = 30
_NIGHT, _INK, _PAPER, _LABEL = (22, 23, 30), (14, 14, 20), (226, 217, 196), (160, 164, 180)
_TRACED = (255, 92, 92)  # walls over a picture, in a color that floors seldom have
_DOOR, _OPEN_DOOR, _FLAME = (240, 164, 48), (120, 200, 110), (255, 226, 130)
_KINDS = {"glass": "g", "portcullis": "p", "fog": "f", "force": "F", "opening": "o"}
_CELLS = {
    "#": (52, 55, 70),
    "~": (184, 160, 118),
    "w": (96, 156, 204),
    "s": (196, 176, 140),
    "c": (16, 14, 22),
    "^": (204, 120, 104),
    "g": (110, 214, 236),
    "p": (126, 134, 156),
    "f": (196, 202, 212),
    "F": (176, 130, 244),
    "o": (150, 128, 112),
}


def preview(grid: Grid) -> bytes:
    """A PNG of the map with its walls, doors and lights, and with coordinates along the top and left."""
    from PIL import Image, ImageDraw

    size = min(max(_SIDE // max(grid.width, grid.height), 2), 64)
    extent = grid.width * size, grid.height * size
    picture = opened(BytesIO(grid.picture)) if grid.picture else None
    board = Image.new("RGB", extent, _NIGHT if picture else _PAPER)
    if picture:
        fitted = picture.resize(extent, Image.Resampling.LANCZOS)
        board.paste(fitted, mask=fitted)
    pen = ImageDraw.Draw(board, "RGBA")
    if size >= 8:
        for x in range(0, extent[0], size):
            pen.line((x, 0, x, extent[1]), (0, 0, 0, 36))
        for y in range(0, extent[1], size):
            pen.line((0, y, extent[0], y), (0, 0, 0, 36))
    _draw_cells(board, grid, size, traced=bool(picture))
    walls = [
        (
            wall.start,
            wall.end,
            _CELLS[_KINDS[wall.kind]] if wall.kind in _KINDS else _TRACED if picture else _CELLS["#"],
        )
        for wall in grid.walls
    ]
    _draw_runs(pen, walls, size, max(size // 12, 1))
    _draw_runs(pen, [(*run, _door_color(door)) for door in grid.doors for run in door.edges], size, max(size // 7, 2))
    for door in grid.doors:
        for cell in door.cells:
            _draw_door(pen, grid, cell, size, _door_color(door))
    for light in grid.lights:
        across, down = light.at[0] * size, light.at[1] * size
        for share, fill in ((0.9, (*light.color, 40)), (0.55, (*light.color, 80)), (0.2, _FLAME)):
            reach = max(size * share, 1)
            box = across - reach, down - reach, across + reach, down + reach
            pen.ellipse(box, fill, _INK if fill == _FLAME and size >= 12 else None)
    return png(_framed(board, grid, size))


def _draw_cells(board: "Picture", grid: Grid, size: int, *, traced: bool) -> None:
    from PIL import Image, ImageChops, ImageFilter

    symbols = "".join(grid.rows).encode()

    def mask(symbol: str, strength: int) -> "Picture":
        table = bytes(strength if byte == ord(symbol) else 0 for byte in range(256))
        cells = Image.frombytes("L", (grid.width, grid.height), symbols.translate(table))
        return cells.resize(board.size, Image.Resampling.NEAREST)

    for symbol, color in _CELLS.items():
        if symbol.encode() in symbols:
            board.paste(color, mask=mask(symbol, 110 if traced else 255))
    if size >= 5 and b"#" in symbols:
        solid = mask("#", 255)
        if not traced:  # a soft shadow lifts the rock off the floor
            shadow = solid.filter(ImageFilter.GaussianBlur(size / 5)).point(lambda level: level // 2)
            board.paste(_INK, mask=ImageChops.subtract(shadow, solid))
        rim = ImageChops.subtract(solid, solid.filter(ImageFilter.MinFilter(5 if size >= 20 else 3)))
        board.paste(_TRACED if traced else _INK, mask=rim)


def _draw_runs(pen: "ImageDraw", runs: list[tuple[Cell, Cell, _Color]], size: int, thickness: int) -> None:
    """Every outline goes down before any fill, so that corners join."""
    for outline in (True, False) if size >= 12 else (False,):
        half = thickness // 2 + outline
        for start, end, color in runs:
            (left, top), (right, bottom) = sorted((start, end))
            box = left * size - half, top * size - half, right * size + half, bottom * size + half
            pen.rectangle(box, _INK if outline else color)


def _door_color(door: Door) -> _Color:
    return _OPEN_DOOR if door.open else _DOOR


def _draw_door(pen: "ImageDraw", grid: Grid, cell: Cell, size: int, color: _Color) -> None:
    x, y = cell
    level = all(grid.rows[y][beside] in "#+" for beside in (x - 1, x + 1) if 0 <= beside < grid.width)
    across, down = (0, size // 4) if level else (size // 4, 0)
    box = x * size + across, y * size + down, (x + 1) * size - across - 1, (y + 1) * size - down - 1
    pen.rectangle(box, color, _INK if size >= 8 else None)


def _framed(board: "Picture", grid: Grid, size: int) -> "Picture":
    """The board amid the numbers that `--at` takes."""
    from PIL import ImageDraw, ImageFont, ImageOps

    framed = ImageOps.expand(board, _MARGIN, _NIGHT)
    pen, font = ImageDraw.Draw(framed), ImageFont.load_default(12)
    step = next(step for step in (1, 2, 5, 10, 20) if step * size >= 28)
    for x in range(0, grid.width, step):
        pen.text((_MARGIN + (x + 0.5) * size, _MARGIN / 2), str(x), _LABEL, font, "mm")
    for y in range(0, grid.height, step):
        pen.text((_MARGIN / 2, _MARGIN + (y + 0.5) * size), str(y), _LABEL, font, "mm")
    return framed
