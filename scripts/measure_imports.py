"""Measure the readers on other people's stat blocks and maps: python scripts/measure_imports.py [CORPUS]

The corpus is not part of the project; it is looked for in ../shared/corpus. Exits 1 if a target is missed.
"""

import json
import re
import sys
from collections import Counter
from html import unescape
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from answer_key import FRENCH_TWINS, differences  # noqa: E402
from readings import sheet_of  # noqa: E402

from stonegaze import Encounter, Grid, StonegazeError, import_text, play_out, read_map, stage  # noqa: E402
from stonegaze.formats.maps import looks_like_a_map  # noqa: E402

ROUNDS = 20
TILED_BLOCKING = {"kenney-tiny-dungeon": "Dungeon,49-54=floor", "pytiled": "1-8,48"}
"""These have no collision data, so a user would have to say."""


def report(what, done, missed, allowed=0):
    print(f"| {what} | {done - len(missed)} of {done} |" + "".join(f"\n    {each}" for each in missed))
    return done > 0 and len(missed) <= allowed * done


def as_pasted(page):
    """An HTML page as a browser copies it: with no headings, and with tabs between cells."""
    text = re.sub(r"\s+|<br ?/?>", " ", re.sub(r"(?s)<head.*?</head>", "", page))
    text = re.sub(r"</(?:tr|p|h\d|li|caption|div)>", "\n", re.sub(r" ?</t[dh]> ?(?=<t[dh])", "\t", text))
    return unescape(re.sub("<[^>]*>", "", text))


def imported(folder, changed=str):
    """By file and name."""
    files = {path.stem: import_text(changed(path.read_text(encoding="utf-8"))) for path in sorted(folder.iterdir())}
    return {(stem, each.creature.name.casefold()): each for stem, found in files.items() for each in found.creatures}


def against_the_key(markup, found, key):
    pairs = [(entry, found.get((entry["file"], entry["name"].casefold()))) for entry in key]
    yield report(f"Key creatures read, {markup}", len(key), [entry["name"] for entry, each in pairs if not each])
    clean = [(entry, each) for entry, each in pairs if each and "text_quirk" not in entry]
    wrong = [(entry["name"], *keys) for entry, each in clean if (keys := differences(sheet_of(each.creature), entry))]
    yield report(f"Equal on every field, {markup}", len(clean), wrong, allowed=0.02)


def french_twins(french, english, key):
    for file, name in FRENCH_TWINS.items():
        entry = next(entry for entry in key if entry["name"] == name)
        sheet = sheet_of(next(each for (stem, _), each in french.items() if stem == file).creature)
        twin = sheet_of(english[entry["file"], name.casefold()].creature)
        if wrong := [
            *differences(sheet, entry),
            *(part for part in ("attacks", "skills") if sheet[part] != twin[part]),
        ]:
            yield file, *wrong


def failed_fights(creatures):
    for seed, creature in enumerate(creatures):
        try:
            with Encounter(Grid.from_rows(["." * 16] * 9), seed=seed) as fight:
                fight.spawn(creature, at=(0, 1), side="monsters")
                fight.spawn("fighter", at=(9, 3), side="heroes")
                fight.spawn("cleric", at=(10, 4), side="heroes")
                fight.start()
                list(play_out(fight, max_rounds=ROUNDS))
        except Exception as error:
            yield creature.name, repr(error)


def failed_maps(paths):
    for path in paths:
        blocking = next((blocking for folder, blocking in TILED_BLOCKING.items() if folder in path.parts), None)
        try:
            grid = read_map(path, blocking=blocking, part=1 if "vault" in path.name else None)
            with stage("temple", seed=1, grid=grid) as fight:
                list(play_out(fight, max_rounds=1))
        except StonegazeError as error:
            yield path.name, str(error)


def main(corpus):
    key = json.loads((corpus / "statblocks-en" / "answer-key.json").read_text(encoding="utf-8"))
    markdown, html = (imported(corpus / "statblocks-en" / folder) for folder in ("markdown", "html"))
    french = imported(corpus / "statblocks-fr" / "drs35")
    met = [*against_the_key("Markdown", markdown, key), *against_the_key("HTML", html, key)]
    met += against_the_key("pasted", imported(corpus / "statblocks-en" / "html", as_pasted), key)
    met.append(report("French blocks equal to their twins", len(FRENCH_TWINS), [*french_twins(french, markdown, key)]))
    everyone = [*markdown.values(), *french.values()]
    met.append(report("Seeded fights", len(everyone), [*failed_fights(each.creature for each in everyone)]))
    files = (path for path in sorted(corpus.glob("maps-*/**/*")) if path.is_file() and "licen" not in str(path).lower())
    maps = [
        path for path in files if path.suffix not in (".png", ".scen", ".tsx") and looks_like_a_map(path.read_bytes())
    ]
    maps = [path for path in maps if "tileset" not in path.name]
    met.append(report("Maps read and played on", len(maps), [*failed_maps(maps)]))
    entries = Counter()
    for each in markdown.values():
        entries.update(automated=len(each.report.automated), text=len(each.report.text))
    print(f"| Entries of the reports that are automated | {entries['automated']} of {entries.total()} |")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else ROOT.parent / "shared" / "corpus"))
