"""A character as the form fills it in: the table of a creature file, with the totals of a character sheet."""

import re
from copy import deepcopy
from functools import cache
from typing import Any, NamedTuple, get_args, get_type_hints

from ....components.body import Feat
from ....errors import StonegazeError
from ....formats.content import Table, bundled_library
from . import recruits

MOST_ATTACKS = 3
_FLAT_BONUS = re.compile(r"(.*?d\d+)\s*([+-]\s*\d{1,6})?\s*")
_WEAPON_KEYS = ("damage_types", "grip", "threat", "multiplier", "ranged", "increment", "qualities")


class Figure(NamedTuple):
    """A whole number on the sheet. `path` leads to it through the table."""

    path: tuple[str | int, ...]
    least: int
    most: int
    usual: int = 0
    is_signed: bool = False


def bonus(*path: str | int) -> Figure:
    return Figure(path, -20, 99, is_signed=True)


class Character:
    def __init__(self, table: Table) -> None:
        self.table = deepcopy(table)

    @classmethod
    def blank(cls, name: str) -> "Character":
        table = {"name": name, "art": "fighter", "class_levels": 5, "racial_hit_dice": 0, "hp": 42, "base_attack": 5}
        table |= {"ac": 19, "touch": 12, "flat_footed": 17, "initiative": 2, "saves": {"fort": 6, "ref": 3, "will": 2}}
        table |= {"abilities": {"str": 16, "dex": 14, "con": 14, "int": 10, "wis": 12, "cha": 8}}
        return cls(table | {"attacks": [{**weapon("longsword"), "bonus": 9, "damage": "1d8+3"}]})

    def get(self, figure: Figure) -> int:
        *way, last = figure.path
        found: Any = self.table
        for step in way:
            found = found.get(step, {}) if isinstance(found, dict) else found[step]
        value = found.get(last)
        return value if isinstance(value, int) else figure.usual

    def set(self, figure: Figure, value: int) -> None:
        *way, last = figure.path
        found: Any = self.table
        for step in way:
            found = found.setdefault(step, {}) if isinstance(found, dict) else found[step]
        found[last] = min(max(value, figure.least), figure.most)

    def listed(self, key: str) -> list[Any]:
        entries: list[Any] = self.table.setdefault(key, [])
        return entries

    def add_attack(self, name: str) -> None:
        """With the bonuses that its scores alone would give."""
        attack = weapon(name)
        is_shot = attack.get("ranged") == "projectile"
        strength, dexterity = ((self.get(Figure(("abilities", key), 1, 99, 10)) - 10) // 2 for key in ("str", "dex"))
        attack["bonus"] = self.get(bonus("base_attack")) + (dexterity if is_shot else strength)
        added = 0 if is_shot else strength * 3 // 2 if attack.get("grip") == "two-handed" and strength > 0 else strength
        self.listed("attacks").append(attack | {"damage": raised(attack["damage"], added)})

    def add_spell(self, name: str) -> None:
        """Once more, if it has it already."""
        spells = self.listed("spells")
        known = next((each for each in spells if isinstance(each, dict) and each.get("spell") == name), None)
        if known is None:
            spells.append({"spell": name, "uses": 1})
        else:
            known["uses"] = known.get("uses", 0) + 1
        self.table.setdefault("casting", {"caster_level": max(self.table.get("class_levels", 1), 1), "ability": "int"})

    def finished(self) -> Table:
        table = {key: value for key, value in self.table.items() if value not in ([], {})}
        return {key: value for key, value in table.items() if key != "casting" or "spells" in table}


def raised(damage: str, step: int) -> str:
    """The same dice, with more or less added to them."""
    if not (match := _FLAT_BONUS.fullmatch(damage)):
        return damage
    flat = int((match[2] or "0").replace(" ", "")) + step
    return f"{match[1]}{flat:+}" if flat else match[1]


def weapon(name: str) -> Table:
    table = recruits.table_of(bundled_library().item(name).weapon)
    return {"name": name, "damage": table["damage"], **{key: table[key] for key in _WEAPON_KEYS if key in table}}


@cache
def weapon_names() -> list[str]:
    library = bundled_library()
    return [name for name in library.names("item") if library.item(name).weapon]


@cache
def spell_names() -> list[str]:
    library = bundled_library()
    return [name for name in library.names("spell") if library.is_a_spell(name)]


@cache
def item_names() -> list[str]:
    """Ours, and those of our creatures, such as their potions and silver weapons."""
    library, everyone = bundled_library(), (each.creature for each in recruits.bundled().values())
    carried = {item.name for creature in everyone for item in (*creature.wielded, *creature.carried)}
    return sorted({*library.names("item"), *filter(_is_item, carried)})


@cache
def feat_names() -> list[str]:
    """Those that change how it fights. One that only adds to a total is in that total already."""
    return sorted(get_args(get_type_hints(Feat)["name"]))


def _is_item(name: str) -> bool:
    try:
        bundled_library().item(name)
    except StonegazeError:
        return False
    return True
