"""`stonegaze import`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from ..api.pieces import sheet_alone
from ..formats.creature_texts import Import, is_our_toml, warn_of
from ..formats.exporting import creature_files, map_files, safe_stem, write_files
from ..formats.file_kinds import kind_of
from ..formats.files import MAP_LIMIT, read_bytes, read_text
from ..formats.importing import import_text
from ..formats.maps import looks_like_a_map, map_summary
from ..formats.maps.detection import might_be_a_map
from ..formats.messages import Messages
from ..formats.shell import command_line
from ..formats.user_content import read_content
from . import options
from .fight_options import FightOptions, MapReading
from .terminal import say, speaking


def import_file(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Stat blocks, in English or French, or a map.")],
    out: Annotated[Path | None, typer.Option("--out", "-o", metavar="DIR", help="Write our files here.")] = None,
    force: options.ForceOption = False,
    as_json: Annotated[bool, typer.Option("--json", help="Write a list of sheets, or a map's summary.")] = False,
    content: options.ContentOption = None,
    *,
    reading: MapReading,
    lang: options.LanguageOption = None,
) -> None:
    """Read stat blocks or a map, say what was understood, and perhaps write it as our own files."""
    with speaking(options.language(lang)) as words:
        data = read_bytes(file, MAP_LIMIT)
        if looks_like_a_map(data) or (kind_of(data) == "unknown" and (reading.calls_for_a_map or might_be_a_map(data))):
            grid = reading.read(file)
            files = map_files(grid, file) if out else {}
            where = [out / next(iter(files))] if out else [file, *reading.flags()]
            again = command_line("stonegaze", "play", "--map", *where)
            lines = [json.dumps(map_summary(grid)) if as_json else words("import.map", file=file, **map_summary(grid))]
            advice = words("import.to-fight-there", command=again)
        else:
            text = read_text(file)
            found = import_text(text, str(file), content=read_content(*content or ()), lang=words.lang)
            warn_of(found.faults, str(file))
            # A file of ours may have spells and items of its own, so it stays whole.
            whole = {f"{safe_stem(file.stem)}.toml": text.encode()} if is_our_toml(text) else None
            files = (whole or creature_files(found.creatures)) if out else {}
            sheets = (sheet_alone(each.creature) for each in found.creatures)
            lines = [json.dumps(list(sheets), indent=2)] if as_json else _reports(found, words)
            first = f"{file}:{found.creatures[0].creature.name}" if len(found.creatures) > 1 else file
            foes = out / next(iter(files)) if out and not whole else first
            again = command_line("stonegaze", "play", "--against", foes, *FightOptions(content=content).flags())
            advice = words("import.to-fight", command=again)
        if out:
            write_files(out, files, overwrite=force)
        wrote = [words("import.wrote", count=len(files), folder=out)] if out else []
        for line in lines if as_json else (*lines, *wrote, advice):
            say(line)


def _reports(found: Import, words: Messages) -> list[str]:
    lines = []
    for each in found.creatures:
        lines.append(words("import.heading", name=each.creature.name, line=each.line))
        lines += (f"  {line}" for line in each.report.describe(words.lang))
    return [*lines, words("import.summary", count=len(found.creatures), faults=len(found.faults))]
