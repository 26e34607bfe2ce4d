"""Check the readers' limits, and their growth below them: python scripts/check_limits.py [WORD]

Each case runs in a process of its own, with 1 GB of address space. Past a limit, a file must be refused with a message
that names the limit. Below it, ten times the input may take up to 25 times the CPU time and the memory, where a
square law would take 100. WORD picks the cases whose names hold it. Needs Linux or macOS.
"""

import base64
import gzip
import json
import multiprocessing
import resource
import struct
import sys
import tempfile
import time
import tracemalloc
import warnings
import zlib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

import map_samples as maps
from statblock_shapes import SECTIONED, SHAPES
from statblocks import FRENCH_LAYOUTS, LAYOUTS, ROWS, RUN_IN, plain

from stonegaze import Encounter, Grid, StonegazeError, read_creatures, read_map, read_scenario
from stonegaze.engine.dice import parse_dice
from stonegaze.formats.file_kinds import kind_of

MEGABYTE = 1 << 20
MEMORY, PATIENCE, MOST_GROWTH = 1024 * MEGABYTE, 30, 25
NOISE = 0.01  # seconds; a time below it says nothing
IMP = '[[creature]]\nname = "Imp {}"\nhp = 3\nattacks = [{{ name = "bite", damage = "{}" }}]\n'
PLACE = '[[place]]\ncreature = "wolf"\nside = "pack"\n'
SCENARIO = 'format = 1\n[map]\nrows = ["...."]\n'


def roll(path):
    return parse_dice(path.read_text())


def zeros(packer, megabytes=1100):
    return b"".join(packer.compress(bytes(MEGABYTE)) for _ in range(megabytes)) + packer.flush()


def zstd_bomb():
    module = __import__("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd", fromlist=["*"])
    return zeros(module.ZstdCompressor())


def vast_picture(side=30_000):
    header = b"IHDR" + struct.pack(">II5B", side, side, 8, 6, 0, 0, 0)
    chunks = (header, b"IDAT" + zlib.compress(bytes(1000)), b"IEND")
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return base64.b64encode(b"\x89PNG\r\n\x1a\n" + b"".join(framed)).decode()


def laughs():
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    return maps.tmx().replace("<map", f'<!DOCTYPE map [<!ENTITY e0 "ha">{entities}]><map name="&e9;"', 1)


def doubling_summons(depth=40):
    """Each creature summons the next twice over, so that written in full it would double at each step."""
    effect = '{{ type = "summon", creature = "c{0}" }}'
    spell = f'{{{{ name = "call", level = 1, effects = [{effect}, {effect}] }}}}'
    creature = f'[[creature]]\nname = "c{{1}}"\nhp = 1\ntraits = [{{{{ type = "power", spell = {spell} }}}}]\n'
    chain = "".join(creature.format(n + 1, n) for n in range(depth))
    return f'format = 1\n{chain}[[creature]]\nname = "c{depth}"\nhp = 1\n'


def chain_of_spawn(depth=2000):
    link = '[[creature]]\nname = "c{}"\nhp = 1\ntraits = [{{ type = "create-spawn", creature = "c{}" }}]\n'
    return (
        "format = 1\n"
        + "".join(link.format(n, n + 1) for n in range(depth))
        + IMP.format("", 1).replace("Imp ", f"c{depth}")
    )


def save(creatures=1, **fields):
    with Encounter(Grid.from_rows(["#.#"] * creatures), seed=1, history=0) as fight:
        for row in range(creatures):
            fight.spawn("skeleton", at=(1, row), side="dead")
        return json.dumps(json.loads(fight.dumps()) | fields)


def crowded_save():
    document = json.loads(save())
    parts = [part for part in document["entities"]["1"] if part["type"] in ("identity", "position")]
    return json.dumps(document | {"entities": dict.fromkeys(range(1, 5002), parts)})


PAST_A_LIMIT = {
    **{f"{make.__name__} map 1,025 wide": (read_map, lambda make=make: make(1025, 4)) for make in maps.MAKERS},
    "save with a map 1,025 wide": (Encounter.load, lambda: save(map={"rows": ["." * 1025]})),
    "5,001 stat blocks": (read_creatures, lambda: "Rat: CR 1; HD 1d8; hp 4; AC 12; Str 2, Cha 2.\n" * 5001),
    "5,001 creatures in TOML": (
        read_creatures,
        lambda: "format = 1\n" + "".join(IMP.format(n, 1) for n in range(5001)),
    ),
    "5,001 creatures placed": (read_scenario, lambda: SCENARIO + PLACE * 5001),
    "5,001 creatures in a save": (Encounter.load, crowded_save),
    "stat blocks of 33 MB": (read_creatures, lambda: 33 * MEGABYTE),
    "scenario of 33 MB": (read_scenario, lambda: 33 * MEGABYTE),
    "map of 257 MB": (read_map, lambda: 257 * MEGABYTE),
    "save of 257 MB": (Encounter.load, lambda: 257 * MEGABYTE),
    "save of 30 million empty lists": (Encounter.load, lambda: f'{{"stonegaze":"save","x":[{"[]," * 30_000_000}0]}}'),
    "map of 30 million empty lists": (read_map, lambda: f'{{"cells":[{"[]," * 30_000_000}[]]}}'),
    "zlib tiles of 1 GB": (read_map, lambda: maps.tmx(packed=zeros(zlib.compressobj(1)))),
    "gzip tiles of 1 GB": (
        read_map,
        lambda: maps.tmx(packed=gzip.compress(bytes(MEGABYTE)) * 1100, compression="gzip"),
    ),
    "zstd tiles of 1 GB": (read_map, lambda: maps.tmx(packed=zstd_bomb(), compression="zstd")),
    "picture of 3.6 GB": (read_map, lambda: maps.uvtt(image=vast_picture())),
    "picture of 3.6 GB in a save": (Encounter.load, lambda: save(map={"rows": ["..."], "picture": vast_picture()})),
    "XML entities, a billion": (read_map, laughs),
    "XML nested 100,000 deep": (read_map, lambda: maps.tmx().replace("<group ", "<group>" * 100_000 + "<group ")),
    "JSON map nested 100,000 deep": (read_map, lambda: '{"cells":' + "[" * 100_000),
    "save nested 100,000 deep": (Encounter.load, lambda: '{"a":' * 100_000),
    "TOML nested 100,000 deep": (read_scenario, lambda: "format = " + "[" * 100_000),
    "summons that double 40 times": (read_creatures, doubling_summons),
    "spawn of spawn, 2,000 deep": (read_creatures, chain_of_spawn),
    "a bag that holds itself": (read_creatures, lambda: 'format = 1\n[[item]]\nname = "bag"\ncontents = ["bag"]'),
    "1,001 dice": (roll, lambda: "1001d6"),
    "1,001 sides": (roll, lambda: "1d1001"),
    "1,001 dice in a creature": (read_creatures, lambda: "format = 1\n" + IMP.format(1, "600d6+401d4")),
}
"""A reader, and what makes its file. A number is the size of a file with nothing in it."""

_BLOCKS = {
    "plain": plain(), "HTML": LAYOUTS["HTML"], "Markdown": LAYOUTS["Markdown with a pipe table"], "run-in": RUN_IN,
    "sectioned": SECTIONED, "French": FRENCH_LAYOUTS["DokuWiki"], "spreadsheet": SHAPES["a spreadsheet"],
}  # fmt: skip
_RUNS = (*' \n([<|-1a"', "<a ", "<a b='>", "<!--", "a-\n", "a, ", "# a\n", "#### a\n", "AC: 1 ", "; HD 1")
GROWTH = {
    **{
        f"{name} stat blocks": (read_creatures, lambda n, text=text: f"{text}\n" * 8 * n)
        for name, text in _BLOCKS.items()
    },
    **{f"{make.__name__} map": (read_map, lambda n, make=make: make(100, 40 * n)) for make in maps.MAKERS},
    "creature file": (read_creatures, lambda n: "format = 1\n" + "".join(IMP.format(i, 1) for i in range(100 * n))),
    "scenario": (read_scenario, lambda n: SCENARIO + PLACE * 400 * n),
    "save": (Encounter.load, lambda n: save(15 * n)),
    "dice": (roll, lambda n: "1+" * 5000 * n + "1"),
    **{
        f"run of {run!r} {where}": (reader, lambda n, run=run, around=around: around(run * 1500 * n))
        for run in _RUNS
        for where, reader, around in (
            ("in a block", read_creatures, lambda text: plain(ROWS | {"Special Qualities": f"scent {text} x"})),
            ("round a block", read_creatures, lambda text: f"x{text}x\n{plain()}x{text}x"),
            ("as a map", read_map, lambda text: f"#..#\n#..#\nx{text}x"),
            ("in TOML", read_scenario, lambda text: f"{SCENARIO}{PLACE}name = x{text}x"),
        )
    },
}
"""A reader, and what makes its file at `n` times the usual size."""


def write(path, content):
    with path.open("wb") as file:
        file.truncate(content) if isinstance(content, int) else file.write(content.encode())


def attempt(reader, path):
    """The seconds of CPU that it takes, and the refusal if there is one."""
    started = time.process_time()
    try:
        if path.stat().st_size < 2 * MEGABYTE:
            kind_of(path.read_bytes())  # as the commands do first
        reader(path)
    except StonegazeError as error:
        return time.process_time() - started, str(error).replace(f"{path}: ", "")
    return time.process_time() - started, None


def refusal(reader, path):
    seconds, message = attempt(reader, path)
    names_it = message and any(word in message for word in ("limit", "at most", "from 1 to", "more than", "entities"))
    return bool(names_it) and seconds < 5, f"{seconds:.2f} s | {str(message)[-110:]}"


def growth(reader, small, large):
    attempt(reader, small)  # caches fill
    times = [max(NOISE, attempt(reader, path)[0]) for path in (small, large)]
    peaks = []
    for path in (small, large):
        tracemalloc.start()
        attempt(reader, path)
        peaks.append(max(MEGABYTE // 10, tracemalloc.get_traced_memory()[1]))
        tracemalloc.stop()
    tens = max(1, large.stat().st_size / small.stat().st_size / 10)  # a save holds what each knows of each other
    ratios = times[1] / times[0] / tens, peaks[1] / peaks[0] / tens
    return max(ratios) <= MOST_GROWTH, "time x{:.0f} | memory x{:.0f}".format(*ratios)


def confined(name, check, *arguments):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE, PATIENCE))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        passed, figures = check(*arguments)
    except (MemoryError, RecursionError) as error:
        passed, figures = False, type(error).__name__
    print(f"| {'ok' if passed else 'FAILED'} | {name} | {figures} |", flush=True)
    sys.exit(not passed)


def in_a_process(name, *arguments):
    (process := multiprocessing.get_context("fork").Process(target=confined, args=(name, *arguments))).start()
    process.join()
    if process.exitcode < 0:
        print(f"| FAILED | {name} | stopped by signal {-process.exitcode} |", flush=True)
    return process.exitcode == 0


def main(word=""):
    warnings.simplefilter("ignore")
    results = []
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small"), Path(folder, "large")
        for reader, text in ((read_creatures, plain() + FRENCH_LAYOUTS["in metres"]), (read_map, maps.tmx())):
            write(small, text)
            reader(small)  # so that no process has to fill the caches again
        for name, (reader, make) in PAST_A_LIMIT.items():
            if word in name:
                write(large, make())
                results.append(in_a_process(name, refusal, reader, large))
        for name, (reader, make) in GROWTH.items():
            if word in name:
                write(small, make(1))
                write(large, make(10))
                results.append(in_a_process(name, growth, reader, small, large))
    print(f"{sum(results)} of {len(results)} pass. In all: {len(PAST_A_LIMIT)} limits, {len(GROWTH)} kinds of growth.")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
