"""The rules of docs/geometry.md, as slowly and plainly as they can be written. It shares no code with `Grid`.

Every ray is tested against every obstacle near it, and every walk is a Dijkstra search over single steps.
"""

import heapq
from fractions import Fraction
from itertools import product

BLOCKS = {
    "wall": {"movement", "sight", "effect"},
    "glass": {"movement", "effect"},
    "force": {"movement", "effect"},
    "portcullis": {"movement"},
    "opening": {"movement"},
    "fog": {"sight"},
}
KIND_OF_SYMBOL = {"#": "wall", "g": "glass", "F": "force", "p": "portcullis", "o": "opening", "f": "fog"}
BEST_FIRST = ["none", "soft", "cover", "total"]
NEIGHBOURS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
SCALE = 2**32


class RefusedError(Exception):
    """The rules give this query no answer."""


def measure(*offset):
    a, b, c = sorted(map(abs, xyz(offset)), reverse=True)
    return (4 * a + 2 * b + c) // 4


def xyz(position):
    return (*position, 0)[:3]


def minus(a, b):
    return tuple(p - q for p, q in zip(a, b, strict=True))


def cells(at, size=1):
    return [(at[0] + i, at[1] + j) for i in range(size) for j in range(size)]


def levels(at, size):
    return range(xyz(at)[2], xyz(at)[2] + size)


def cubes(at, size):
    return [(*cell, z) for cell in cells(at, size) for z in levels(at, size)]


def corners(cell):
    return cells(cell, 2)


def touch(a, b):
    return abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1


def distance(a, b, size_a=1, size_b=1):
    return min(measure(*minus(p, q)) for p in cubes(a, size_a) for q in cubes(b, size_b))


def in_reach(a, b, reach, size_a=1, size_b=1):
    if reach == 2 and any(max(map(abs, minus(p, q))) <= 2 for p in cubes(a, size_a) for q in cubes(b, size_b)):
        return True
    return distance(a, b, size_a, size_b) <= reach


def nudged(cell, corner, nudge):
    return tuple(c * SCALE + (nudge if c == own else -nudge) for own, c in zip(cell, corner, strict=True))


def rays_from(a, corner, b):
    return [(nudged(a, corner, 1), nudged(b, end, 2**16)) for end in corners(b)]


def rays(a, b):
    return [ray for corner in corners(a) for ray in rays_from(a, corner, b)]


def box(cell):
    """A cell as an obstacle: its least and its greatest corner. An edge is a box with no thickness."""
    return cell, (cell[0] + 1, cell[1] + 1)


def meets(ray, obstacle):
    """A segment and a closed box share a point unless an axis, or the segment's own line, separates them."""
    (x1, y1), (x2, y2) = ray
    (left, top), (right, bottom) = ((x * SCALE, y * SCALE) for x, y in obstacle)
    if max(x1, x2) < left or min(x1, x2) > right or max(y1, y2) < top or min(y1, y2) > bottom:
        return False
    turns = [(x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x in (left, right) for y in (top, bottom)]
    return min(turns) <= 0 <= max(turns)


def is_clear(ray, obstacles):
    return not any(meets(ray, obstacle) for obstacle in obstacles)


def shared_edge(a, b):
    return tuple(sorted(set(corners(a)) & set(corners(b))))


def cheapest(starts, steps_from, limit=None):
    """Half squares to each place reached. `starts` maps places to what is already spent."""
    costs, queue = {}, sorted((spent, place) for place, spent in starts.items())
    while queue:
        cost, place = heapq.heappop(queue)
        if place not in costs and (limit is None or cost <= limit):
            costs[place] = cost
            for onward, price in steps_from(place):
                heapq.heappush(queue, (cost + price, onward))
    return costs


def step_price(a, b):
    return 2 if a[0] == b[0] or a[1] == b[1] else 3


def lane(aim, length):
    """The offsets whose inside the axis crosses, in order, to a little beyond `length`."""
    entered = {}
    spans = [range(length + 3) if part > 0 else range(0, -length - 3, -1) if part else [0] for part in aim]
    for cube in product(*spans):
        times = [sorted(Fraction(2 * c + s, 2 * a) for s in (-1, 1)) for c, a in zip(cube, aim, strict=True) if a]
        enters, leaves = max(time[0] for time in times), min(time[1] for time in times)
        if enters < leaves and any(cube):
            entered[cube] = enters
    return sorted(entered, key=entered.get)


def shift_to(hand, dx, dy):
    if dx == dy == 0:
        return (1, 0) if hand == "right" else (-1, 0)
    # With y down, the right hand of an aim is where the cross product is positive.
    on_hand = [
        (x, y) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)) if (dx * y - dy * x) * (1 if hand == "right" else -1) > 0
    ]
    if abs(dx) == abs(dy):
        return next((x, y) for x, y in on_hand if dx * x + dy * y < 0)
    return next((x, y) for x, y in on_hand if (y if abs(dx) > abs(dy) else x))


class Reference:
    """`walls` are (corner, corner, kind). `doors` are (runs of edges, cells, open)."""

    distance = staticmethod(distance)
    in_reach = staticmethod(in_reach)

    def __init__(self, rows, walls=(), doors=()):
        self.symbols = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
        self.blocked = {}
        claimed = {cell for _, door_cells, _ in doors for cell in door_cells}
        for cell, symbol in self.symbols.items():
            if symbol in KIND_OF_SYMBOL:
                self.add(box(cell), KIND_OF_SYMBOL[symbol])
            elif symbol == "+" and cell not in claimed:
                self.add(box(cell), "wall")
        for wall in walls:
            self.add_run(*wall)
        for runs, door_cells, is_open in doors:
            if not is_open:
                for run in runs:
                    self.add_run(*run)
                for cell in door_cells:
                    self.add(box(cell), "wall")

    def add(self, obstacle, kind):
        self.blocked.setdefault(obstacle, set()).update(BLOCKS[kind])

    def add_run(self, start, end, kind="wall"):
        (x1, y1), (x2, y2) = sorted((tuple(start), tuple(end)))
        points = list(product(range(x1, x2 + 1), range(y1, y2 + 1)))
        for i in range(len(points) - 1):
            self.add((points[i], points[i + 1]), "wall" if kind == "door" else kind)

    def blocks(self, obstacle, what):
        return what in self.blocked.get(obstacle, ())

    def is_free(self, cell, what):
        return cell in self.symbols and not self.blocks(box(cell), what)

    def space(self, at, size=1):
        if not all(cell in self.symbols for cell in cells(at, size)):
            raise RefusedError
        return cells(at, size)

    def obstacles(self, a, b, *whats):
        """What counts against the rays between two cells. They cannot leave the box round both."""
        left, top, right, bottom = min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]) + 1, max(a[1], b[1]) + 1
        found = []
        for obstacle, blocked in self.blocked.items():
            (x1, y1), (x2, y2) = obstacle
            if x2 <= left or x1 >= right or y2 <= top or y1 >= bottom or blocked.isdisjoint(whats):
                continue
            is_fog_cell = x1 != x2 and y1 != y2 and blocked == {"sight"}
            if obstacle not in (box(a), box(b)) and not (is_fog_cell and touch(a, b)):
                found.append(obstacle)
        return found

    def has_line(self, a, b, what):
        obstacles = self.obstacles(a, b, what)
        return any(is_clear(ray, obstacles) for ray in rays(a, b) + rays(b, a))

    def line_of_effect(self, a, b, size_a=1, size_b=1):
        return any(self.has_line(p, q, "effect") for p, q in product(self.space(a, size_a), self.space(b, size_b)))

    def line_of_sight(self, a, b, size_a=1, size_b=1):
        return any(self.has_line(p, q, "sight") for p, q in product(self.space(a, size_a), self.space(b, size_b)))

    def field_of_view(self, cell, radius):
        [eye] = self.space(cell)
        return sorted(c for c in self.symbols if measure(*minus(c, eye)) <= radius and self.has_line(eye, c, "sight"))

    def all_clear_of_cover(self, some_rays, a, b):
        obstacles = self.obstacles(a, b, "movement", "effect")
        return all(is_clear(ray, obstacles) for ray in some_rays)

    def cover(self, attacker, target, attacker_size=1, target_size=1, melee=False, creatures=()):
        if not self.line_of_effect(attacker, target, attacker_size, target_size):
            return "total"
        own, theirs = cells(attacker, attacker_size), cells(target, target_size)
        if melee and distance(attacker, target, attacker_size, target_size) <= 1:
            clear = any(touch(a, b) and self.all_clear_of_cover(rays(a, b), a, b) for a, b in product(own, theirs))
            return "none" if clear else "cover"
        both_fill = set(levels(attacker, attacker_size)) & set(levels(target, target_size))
        bodies = [box((x, y)) for x, y, z in map(xyz, creatures) if z in both_fill and (x, y) not in own + theirs]
        results = []
        for a, b in product(own, theirs):
            for corner in corners(a):
                four = rays_from(a, corner, b)
                if not self.all_clear_of_cover(four, a, b):
                    results.append("cover")
                else:
                    results.append("none" if all(is_clear(ray, bodies) for ray in four) else "soft")
        return min(results, key=BEST_FIRST.index)

    def side(self, corner, named):
        around = [cell for cell in cells((corner[0] - 1, corner[1] - 1), 2) if self.is_free(cell, "effect")]

        def joined(cell):
            beside = [other for other in around if len(shared_edge(cell, other)) == 2]
            return [(other, 1) for other in beside if not self.blocks(shared_edge(cell, other), "effect")]

        sides = {frozenset(cheapest({cell: 0}, joined)) for cell in around}
        sides = [side for side in sides if named is None or tuple(named[:2]) in side]
        if len(sides) != 1:
            raise RefusedError
        return sides[0]

    def corner_has_line(self, corner, side, target):
        return any(
            is_clear(ray, self.obstacles(start, target, "effect"))
            for start in side
            for ray in rays_from(start, corner, target)
        )

    def corner_cover(self, corner, target, side=None):
        corner, starts, [target] = tuple(corner[:2]), self.side(corner, side), self.space(target)
        if not self.corner_has_line(corner, starts, target):
            return "total"
        clear = any(self.all_clear_of_cover(rays_from(start, corner, target), start, target) for start in starts)
        return "none" if clear else "cover"

    def block_is_free(self, block, what):
        """Whether some cells are free, and so is every edge between two of them."""
        if not all(self.is_free(cell, what) for cell in block):
            return False
        pairs = [((x, y), other) for x, y in block for other in ((x + 1, y), (x, y + 1)) if other in block]
        return not any(self.blocks((b, (a[0] + 1, a[1] + 1)), what) for a, b in pairs)

    def fits(self, at, size, what="movement"):
        return self.block_is_free(cells(at, size), what)

    def can_step(self, at, step, size, what="movement"):
        """Each cell's step needs the 2 or 4 cells that it sweeps, and the edges between them."""
        return self.fits((at[0] + step[0], at[1] + step[1]), size, what) and all(
            self.block_is_free(set(product((x, x + step[0]), (y, y + step[1]))), what) for x, y in cells(at, size)
        )

    def holds_difficult(self, at, size):
        return any(self.symbols.get(cell) == "~" for cell in cells(at, size))

    def path_cost(self, a, b, size=1):
        start, goal = self.space(a, size)[0], self.space(b, size)[0]

        def steps_from(at):
            for dx, dy in NEIGHBOURS:
                if self.can_step(at, (dx, dy), size):
                    new = at[0] + dx, at[1] + dy
                    yield new, step_price(at, new) * (2 if self.holds_difficult(new, size) else 1)

        costs = cheapest({start: 0}, steps_from) if self.fits(start, size) else {}
        return costs[goal] // 2 if goal in costs else None

    def area(self, shape, is_direct, spread, starts, radius):
        def steps_from(at):
            ends = [(at[0] + dx, at[1] + dy) for dx, dy in NEIGHBOURS if self.can_step(at, (dx, dy), 1, "effect")]
            return [(end, step_price(at, end)) for end in ends]

        walked = cheapest(starts, steps_from, limit=2 * radius + 1) if spread else {}
        return sorted({cell for cell in shape if self.is_free(cell, "effect") and (cell in walked or is_direct(cell))})

    def origin(self, at, size=1):
        if not all(self.is_free(cell, "effect") for cell in cells(at, size)):
            raise RefusedError
        return cells(at, size)

    def emanation(self, corner, radius, side=None, spread=False, level=0):
        starts, centre = self.side(corner, side), xyz(corner)
        near = [cell for cell in self.symbols if max(map(abs, minus(cell, centre[:2]))) <= radius]
        shape = [cell for cell in near if all(measure(*minus(p, centre)) <= radius for p in cubes((*cell, level), 2))]
        spent = dict.fromkeys(starts, 3)
        return self.area(shape, lambda cell: self.corner_has_line(centre[:2], starts, cell), spread, spent, radius)

    def aura(self, cell, size, radius, spread=True, level=0):
        own = self.origin(cell, size)
        near = [other for other in self.symbols if max(map(abs, minus(other, own[0]))) <= radius + size]
        shape = [other for other in near if distance(cell, (*other, level), size) <= radius]
        spent = dict.fromkeys(own, 0)
        return self.area(shape, lambda other: self.line_of_effect(cell, other, size), spread, spent, radius)

    def cone(self, cell, direction, length, spread=False, level=0):
        [start], direction = self.origin(cell), xyz(direction)
        if not any(direction):
            raise RefusedError

        def holds(offset):
            ahead = [offset[axis] * direction[axis] for axis in range(3) if direction[axis]]
            narrow = all(abs(offset[axis]) < max(ahead) for axis in range(3) if not direction[axis])
            return all(part >= 1 for part in ahead) and narrow and measure(*offset) <= length

        shape = [other for other in self.symbols if holds(minus((*other, level), xyz(cell)))]
        return self.area(shape, lambda other: self.has_line(start, other, "effect"), spread, {start: 0}, length)

    def line(self, cell, toward, length, width=1, hand="right", spread=False, level=0):
        [start], aim = self.origin(cell), minus(xyz(toward), xyz(cell))
        if not any(aim):
            raise RefusedError
        shape, direct, axis = set(), set(), lane(aim, length)
        for shift_x, shift_y in [(0, 0), shift_to(hand, *aim[:2])][:width]:
            previous, ended = start, False
            for x, y, z in axis:
                offset = x + shift_x, y + shift_y, z
                here = start[0] + offset[0], start[1] + offset[1]
                ended = ended or not (
                    self.is_free(here, "effect")
                    and self.has_line(start, here, "effect")
                    and self.has_line(previous, here, "effect")
                )
                previous = here
                if measure(*offset) <= length and xyz(cell)[2] + z == level:
                    shape.add(here)
                    if not ended:
                        direct.add(here)
        return self.area(shape, direct.__contains__, spread, {start: 0}, length)
