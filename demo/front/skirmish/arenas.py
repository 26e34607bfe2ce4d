"""Plain maps that suit any fight."""

from functools import cache

from ....engine.geometry import Grid
from ....formats.bundle import asset, asset_names
from ....formats.maps.native import parse_native


@cache
def arenas() -> dict[str, Grid]:
    files = {name: asset(f"arenas/{name}.toml") for name in asset_names("arenas")}
    return {name: parse_native(file.read_text(encoding="utf-8"), name) for name, file in files.items()}
