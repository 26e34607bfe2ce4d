"""For each reader: what the fuzzer starts from, and what a user would do with a file that is accepted."""

import shutil
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from map_samples import MAPS
from statblock_shapes import SHAPES
from statblocks import FRENCH_LAYOUTS, LAYOUTS

from stonegaze import Encounter, Grid, import_creatures, play_out, read_map, read_scenario, stage
from stonegaze.engine.dice import parse_dice
from stonegaze.formats.exporting import creature_files, write_files
from stonegaze.formats.file_kinds import kind_of
from stonegaze.formats.maps import map_summary, preview
from stonegaze.formats.maps.native import map_text

ROOT = Path(__file__).resolve().parent.parent


class Reader(NamedTuple):
    read: Callable
    samples: Callable


def play(fight, commands):
    for events in islice(play_out(fight), commands):
        fight.log(events, lang="fr")
    for creature in fight.creatures:
        fight.sheet(creature)
    fight.dumps()


def dice(file, out):
    rolled = parse_dice(file.read_bytes().decode(errors="replace"))
    assert rolled.lowest <= rolled.highest and parse_dice(str(rolled)) == rolled


def creatures(file, out):
    kind_of(file.read_bytes())
    found = import_creatures(file)
    for each in found.creatures:
        each.report.describe("fr")
    shutil.rmtree(out, ignore_errors=True)
    write_files(out, creature_files(found.creatures[:2]))
    with Encounter(Grid.from_rows(["." * 8] * 7), seed=1) as fight:
        fight.spawn(found.creatures[0].creature, at=(1, 0), side="monsters")
        fight.spawn("zombie", at=(0, 0), side="heroes")
        fight.start()
        play(fight, 3)


def maps(file, out):
    kind_of(file.read_bytes())
    grid = read_map(file)
    map_summary(grid)
    map_text(grid, "map")
    if grid.width * grid.height < 30 and len(file.read_bytes()) % 8 == 0:  # drawing is slow beside reading
        preview(grid)


def scenarios(file, out):
    with stage(read_scenario(file), seed=1) as fight:
        play(fight, 2)


def saves(file, out):
    with Encounter.load(file) as fight:
        play(fight, 4)


def files(*patterns):
    return lambda: [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def small_saves():
    for path in sorted(ROOT.glob("assets/examples/*.toml"))[::6]:
        with stage(path, seed=1) as fight:
            yield fight.dumps().encode()


READERS = {
    "dice": Reader(dice, lambda: [b"2d6+3", b"d%", b"1d8 - 1d4 + 12", "3D10–2".encode()]),
    "statblocks": Reader(creatures, lambda: [text.encode() for text in (LAYOUTS | FRENCH_LAYOUTS | SHAPES).values()]),
    "creatures": Reader(creatures, files("assets/bestiary/*.toml", "assets/templates/*.toml")),
    "maps": Reader(maps, lambda: [text.encode() for text in MAPS.values()]),
    "scenarios": Reader(scenarios, files("assets/examples/*.toml", "examples/*.toml")),
    "saves": Reader(saves, small_saves),
}
