"""The words before an item's name, as in "+1 flaming silver dagger"."""

import re
from collections.abc import Callable
from typing import Any, get_args

from ..components.words import Alignment, CreatureType, Material

_ENERGY_WEAPONS = {"flaming": "fire", "frost": "cold", "shock": "electricity"}
_PREFIX = re.compile(
    rf"(?:\+(\d\d?)|(masterwork)|({'|'.join(get_args(Material))})|({'|'.join(get_args(Alignment))})|(ghost touch)"
    rf"|({'|'.join(_ENERGY_WEAPONS)})|({'|'.join(get_args(CreatureType))}) bane) "
)
PREFIXES = (
    *("masterwork", "ghost touch", *_ENERGY_WEAPONS, *get_args(Material), *get_args(Alignment)),
    *(f"{kind} bane" for kind in get_args(CreatureType)),
)


def without_prefixes(name: str, is_an_item: Callable[[str], bool]) -> tuple[str, dict[str, Any]]:
    """What is left of the name, and the fields that its prefixes change."""
    rest = name.casefold()
    changes: dict[str, Any] = {}
    while not is_an_item(rest) and (match := _PREFIX.match(rest)):
        plus, masterwork, material, alignment, ghostly, energy, bane = match.groups()
        changes |= {"riders": [*changes.get("riders", []), _magic_rider(energy)]} if energy else {}
        changes |= {"bane": [*changes.get("bane", []), bane]} if bane else {}
        changes |= {"enhancement": int(plus)} if plus else {"masterwork": True} if masterwork else {}
        changes |= {"material": material} if material else {}
        changes |= {"alignments": [*changes.get("alignments", []), alignment]} if alignment else {}
        changes |= {"ghost_touch": True} if ghostly else {}
        rest = rest[match.end() :]
    return rest, changes


def _magic_rider(energy: str) -> dict[str, Any]:
    effect = {"type": "damage", "dice": "1d6", "damage_type": _ENERGY_WEAPONS[energy]}
    return {"effect": effect, "vector": "energy", "kind": "item"}
