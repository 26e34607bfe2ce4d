"""The data that ships with the package."""

import tomllib
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

PACKAGE = files(__name__.partition(".")[0])


def asset(path: str) -> Traversable:
    return PACKAGE / "assets" / path


def toml_asset(path: str) -> dict[str, Any]:
    return tomllib.loads(asset(path).read_text(encoding="utf-8"))


def asset_names(folder: str) -> list[str]:
    """The TOML files of a folder, without their suffix."""
    return sorted(file.name.removesuffix(".toml") for file in asset(folder).iterdir() if file.name.endswith(".toml"))
