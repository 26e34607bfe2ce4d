"""The one door to every map format."""

from collections.abc import Iterable
from pathlib import Path

from ...engine.geometry import Grid
from ...errors import FileError, InvalidValueError
from ..files import MAP_LIMIT, TEXT_LIMIT, FilePath, check_size, decode_text, read_bytes
from .ascii_rows import parse_rows
from .decoding import decode_json
from .detection import format_of, starts_late
from .donjon import parse_donjon, parse_donjon_tsv
from .legends import Legend, parse_legend
from .moving_ai import parse_moving_ai
from .native import parse_native
from .uvtt import OpenPortals, check_open_portals, parse_uvtt

_KINDS = "a map is Universal VTT, Tiled, donjon, Moving AI, a Stonegaze TOML map, or rows of symbols"


def read_map(
    path: FilePath,
    *,
    open_portals: OpenPortals = "window",
    blocking: str | int | Iterable[str | int] | None = None,
    legend: Legend | None = None,
    part: str | int | None = None,
) -> Grid:
    """The map in a file, whose format is told by content. Raises `FileError`, or `InvalidValueError` for an option.

    Each option serves some formats, and the others ignore it:

    - `open_portals`: what a Universal VTT portal that is not closed stands for.
    - `blocking`: the Tiled layers and tile ids that block, as `["Trees", 14, "20-26"]` or `"Cave,49=floor"`.
    - `legend`: what symbols stand for, as `{"T": "wall"}` or `"T=wall,@=floor"`.
    - `part`: the title or number of one map, in a text file of several.
    """
    check_open_portals(open_portals)
    symbols = parse_legend(legend)
    name, data = str(path), read_bytes(path, MAP_LIMIT)
    try:
        match format_of(data):
            case "uvtt":
                return parse_uvtt(data, name, open_portals=open_portals)
            case "tiled":
                from .tiled import parse_tiled

                return parse_tiled(data, Path(path), blocking)
            case "donjon":
                return parse_donjon(data, name, symbols)
            case "tsv":
                return parse_donjon_tsv(_text(data, name), symbols)
            case "toml":
                return parse_native(decode_text(data, name), name)
            case "movingai":
                return parse_moving_ai(_text(data, name), symbols)
            case "text":
                grid = parse_rows(_text(data, name), symbols, part)
                if grid is None:
                    raise InvalidValueError(f"found no rows of symbols; {_KINDS}")
                return grid
            case "json":
                decode_json(data, name, object, "map")  # a syntax fault is the likelier cause
                raise InvalidValueError(f"this JSON has no `resolution`, `tilesets` or `cells`; {_KINDS}")
            case "markup":
                raise InvalidValueError(f"this HTML or XML has no Tiled `<map>`; {_KINDS}")
            case "image":
                raise InvalidValueError(f"a picture alone says nothing of walls; {_KINDS}")
    except InvalidValueError as error:
        raise FileError(f"{name}: {error}") from None


def _text(data: bytes, name: str) -> str:
    check_size(len(data), TEXT_LIMIT, name)
    text = decode_text(data, name)
    if not text.strip():
        raise InvalidValueError(f"the file is empty; {_KINDS}")
    if starts_late(text):
        raise InvalidValueError("a JSON map begins with `{`, and an XML one with `<`; remove what comes before it")
    return text
