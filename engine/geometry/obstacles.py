"""A map's obstacles, by what they block."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product

from .features import DIFFICULT, NEAR_SIGHT, SIGHT
from .layer import Layer
from .layout import Layout
from .measure import Point, cells_of
from .rays import CELL
from .walking import Floor

SMALL_MAP = 4096  # cells; below this, one cached floor of the whole map beats cropping


class Obstacles:
    """Unlike `Grid`, it trusts its arguments. `flags` are those of `features`."""

    def __init__(self, rows: Sequence[str], layout: Layout) -> None:
        self._rows, self._layout = rows, layout
        self.width, self.height = layout.width, layout.height
        self._layers: dict[int, Layer] = {}
        self._marked: dict[str, Layer] = {}
        self._floors: dict[tuple[int, int, bool], Floor] = {}

    def flags(self, cell: Point) -> int:
        return self._layout.cells[cell[1] * self.width + cell[0]]

    @cached_property
    def has_fog(self) -> bool:
        """Whether anything hides what is far and not what is near."""
        return self.layer(SIGHT) is not self.layer(NEAR_SIGHT)

    def layer(self, flags: int) -> Layer:
        """The obstacles that have any of these flags."""
        layer = self._layers.get(flags)
        if layer is None:
            new = self._layout.layer(flags)
            # On most maps the same obstacles block everything, and one layer then serves for all.
            layer = self._layers[flags] = next((old for old in self._layers.values() if old.codes == new.codes), new)
        return layer

    def marked(self, symbols: str) -> Layer:
        """The cells that have any of these symbols, as if they were obstacles."""
        if symbols not in self._marked:
            codes = bytes(CELL if chr(byte) in symbols else 0 for byte in range(256))
            self._marked[symbols] = Layer(self.width, self.height, "".join(self._rows).encode().translate(codes))
        return self._marked[symbols]

    def has_line(self, flags: int, a: Point, size_a: int, b: Point, size_b: int) -> bool:
        """Whether some ray between two spaces is clear of all that has any of these flags."""
        if size_a == 1 == size_b:
            if flags == SIGHT and -1 <= a[0] - b[0] <= 1 and -1 <= a[1] - b[1] <= 1:
                flags = NEAR_SIGHT
            return (self._layers.get(flags) or self.layer(flags)).recalled_line(a, b)
        for start, end in product(cells_of(a, size_a), cells_of(b, size_b)):
            if self.has_line(flags, start, 1, end, 1):
                return True
        return False

    def floor(self, flags: int, size: int = 1, squeeze: bool = False, near: tuple[Point, int] | None = None) -> Floor:
        """Where a space can walk. `near`, a cell and a distance, says that no more than that part is needed."""
        if near is not None and self.width * self.height > SMALL_MAP:
            (x, y, *_), reach = near
            far = reach + size
            window = max(x - reach, 0), max(y - reach, 0), min(x + far, self.width), min(y + far, self.height)
            return Floor(self.layer(flags), window, size, squeeze)
        key = flags, size, squeeze
        if key not in self._floors:
            self._floors[key] = Floor(self.layer(flags), (0, 0, self.width, self.height), size, squeeze)
        return self._floors[key]

    def rough(self, floor: Floor) -> int:
        """The places of a floor where its space holds difficult terrain."""
        layer = self.layer(DIFFICULT)
        return 0 if layer.empty else floor.holding(layer)
