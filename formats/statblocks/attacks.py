"""The Attack and Full Attack lines."""

import re
from typing import NamedTuple, get_args

from ...components.words import Material
from ..content import Table
from .clauses import AMOUNT, COUNT, DICE, ENERGY, count, damage, dice, saps_in
from .draft import Draft
from .vocabulary import plain, split_outside_brackets, squares, words

_BONUSES = r"[-+] ?\d{1,3}(?: ?/ ?[-+] ?\d{1,3}){0,5}"
_MODE = r"(?P<mode>(?:melee|ranged)(?: touch)?|touch(?: melee| ranged)?)"
_DAMAGE = r"(?P<damage>(?:[^()]|\([^()]*\))*)"
_FORMS = [
    # morsure (+8 melee, 1d8+3)
    re.compile(rf"(?P<name>.+?) ?\((?P<bonuses>{_BONUSES}) ?{_MODE}[,;] ?{_DAMAGE}\)?"),
    # +8 melee (1d8+3, bite)
    re.compile(rf"(?P<bonuses>{_BONUSES}) ?{_MODE} ?\({_DAMAGE}, ?(?P<name>[^,]+?)\)"),
    # bite +8 melee (1d8+3)
    re.compile(rf"(?P<name>.+?) ?(?P<bonuses>{_BONUSES}) ?{_MODE},? ?(?:\({_DAMAGE}\)?)?"),
    # bite +8 (1d8+3)
    re.compile(rf"(?P<name>.+?) (?P<bonuses>{_BONUSES})(?P<mode>) \({_DAMAGE}\)"),
]
_ALIGNED = {"holy": "good", "unholy": "evil", "axiomatic": "lawful", "anarchic": "chaotic"}
_AND = r"(?:(?<=\))|(?<=melee|touch)|(?<=ranged))(?:[ ,;]{0,3}\b(?:and|et|plus)\b| ?[,;](?! ?\())"
_RIDER = re.compile(rf"poison|disease|paralysis|energy drain|{DICE} (?:{ENERGY})")
"""What is meant for the attack before it, as in "bite +4 melee (1d6) plus poison"."""
_THE_SAME = re.compile(r"\(?(?:same(?: as attack)?|as above|idem|none|aucune)\)?", re.IGNORECASE)
_LONGEST_REACH = 12
_LONGEST_ATTACK = 300


class _Printed(NamedTuple):
    name: str
    number: int
    bonuses: list[int]
    mode: str
    damage: str
    rest: str
    """What follows the attack, and is no part of its form."""


def _singular(name: str) -> str:
    return re.sub(r"(?<=ch|sh)es$|(?<![su])s$", "", name.replace("hooves", "hoof"))


def _parse(text: str) -> _Printed | None:
    text = re.sub(r" ?\[[^\[\]]{0,40}\]", "", re.sub(r"\b(?:mwk|mw)\b\.?", "masterwork", text))
    if (match := next(filter(None, (form.match(text[:_LONGEST_ATTACK]) for form in _FORMS)), None)) is None:
        return None
    counted = re.fullmatch(rf"({COUNT})x? (?!bladed|handed)(.+)", name := match["name"].strip(" ,"))
    name = _singular(counted[2]) if counted else name
    number = max(1, count(counted[1])) if counted else 1
    bonuses = [int(bonus.replace(" ", "")) for bonus in match["bonuses"].split("/")]
    harm, rest = match["damage"] or "", text[match.end() :]
    if rest.startswith("/"):  # the critical, outside its brackets
        harm, rest = harm + rest, ""
    return _Printed(name[:80], number, bonuses, match["mode"], harm, rest)


def _routines(draft: Draft, key: str) -> list[list[_Printed]]:
    """Each alternative of a line. What cannot be read of it is kept as text."""
    routines = []
    for alternative in split_outside_brackets(draft.block.fields.get(key, ""), r"[;,]? (?:or|ou)\b"):
        routine = []
        for entry in split_outside_brackets(alternative, _AND):
            if printed := _parse(plain(entry, draft.block.lang)):
                routine.append(printed)
                if any(map(str.isalnum, printed.rest)):
                    draft.keep_as_text(printed.rest.strip(" ,;"))
            elif routine and _RIDER.fullmatch(said := plain(entry, draft.block.lang)):
                routine[-1] = routine[-1]._replace(damage=f"{routine[-1].damage} plus {said}")
            elif not _read_swarm(draft, entry) and not _THE_SAME.fullmatch(entry):
                draft.keep_as_text(entry)
        routines.append(routine)
    return [routine for routine in routines if routine]


def _read_swarm(draft: Draft, entry: str) -> bool:
    match = re.fullmatch(rf"swarm \(({DICE})(.*)\)", plain(entry, draft.block.lang))
    if match and not any(trait["type"] == "swarm" for trait in draft.table.get("traits", ())):
        draft.add("swarm", damage=dice(match[1]), riders=[])
        _read_riders(draft, draft.table["traits"][-1], match[2])
        draft.automated.append(entry)
    return match is not None


def _known(name: str, table: dict[str, Table]) -> Table | None:
    """The entry whose name is the longest to be found in this one."""
    found = max((key for key in table if re.search(rf"\b{key}s?\b", name)), key=len, default=None)
    return None if found is None else {**table[found], "base": found}


def _make(draft: Draft, printed: _Printed) -> Table:
    name, ranged = printed.name, "ranged" in printed.mode
    natural, made = _known(name, words("en")["natural-weapons"]), _known(name, words("en")["weapons"])
    is_natural = not made and (
        natural is not None or (len(printed.bonuses) == 1 and not re.match(r"\+\d|masterwork", name))
    )
    weapon: Table = {"name": name, **({**(natural or {}), "grip": "natural"} if is_natural else made or {})}
    qualities = [*weapon.get("qualities", ()), *["touch"] * ("touch" in printed.mode or "incorporeal touch" in name)]
    if not ranged:
        weapon = {key: value for key, value in weapon.items() if key not in ("ranged", "increment")}
    else:
        weapon = {"ranged": "projectile" if is_natural else "thrown", "increment": 6, **weapon}
        qualities += ["hurled"] * (weapon["ranged"] == "thrown") + ["composite"] * ("composite" in name)
    if match := re.match(r"\+(\d\d?) ", name):
        weapon["enhancement"] = int(match[1])
    if material := next((material for material in get_args(Material) if material in name), None):
        weapon["material"] = material
    own = [subtype for subtype in draft.table["subtypes"] if subtype in _ALIGNED.values()]
    alignments = list(dict.fromkeys([*own, *(_ALIGNED[word] for word in name.split() if word in _ALIGNED)]))
    weapon |= {"bonus": printed.bonuses[0], "count": printed.number, "qualities": qualities, "alignments": alignments}
    _read_damage(draft, weapon, printed.damage)
    return weapon


def _read_damage(draft: Draft, weapon: Table, text: str) -> None:
    text = re.sub(r"(?<=\d) ?([-+]) ?(?=\d)", r"\1", text)
    own = re.match(rf"({AMOUNT})(?!d)", text) if not saps_in(text.split(" plus ")[0].split(" and ")[0]) else None
    weapon |= {"damage": dice(own[1]) if own else "0", "riders": []}
    rest = text[own.end() :] if own else text
    if threat := re.search(r"\b(1\d)-20\b", rest):
        weapon["threat"] = int(threat[1])
    if multiplier := re.search(r"\bx ?([2-6])\b", rest):
        weapon["multiplier"] = int(multiplier[1])
    if "nonlethal" in rest:
        weapon["qualities"].append("nonlethal")
    rest = re.sub(rf"/? ?(?:1\d-20|x ?[2-6])\b|nonlethal|, {DICE}(?=/|$)", "", rest)
    if own and re.match(rf" ({ENERGY})\b", rest):  # all its damage is energy
        rest, weapon["damage"] = f"{own[1]}{rest}", "0"
    _read_riders(draft, weapon, rest)


def _read_riders(draft: Draft, weapon: Table, text: str) -> None:
    for part in filter(
        None, (part.strip(" /,") for part in re.split(r"\bplus\b|\band\b|,|(?<= )\+", text.split(" or ")[0]))
    ):
        energy = re.fullmatch(rf"({AMOUNT})(?: points?)?(?: of)?(?: damage)? ({ENERGY})(?: energy)?(?: damage)?", part)
        if energy:
            weapon["riders"].append({"effect": damage(energy[1], energy[2]), "vector": "energy"})
        elif saps := saps_in(part):
            weapon["riders"].append({"effect": saps[0], "vector": "energy", "kind": "su"})
        else:
            draft.named_by.setdefault(part, []).append(weapon)


def read_attacks(draft: Draft) -> None:
    """Each weapon keeps its printed bonus, and its place in each printed full attack."""
    full = _routines(draft, "full attack")
    alone = {(p.name, "ranged" in p.mode): p for routine in _routines(draft, "attack") for p in routine}
    named = {(p.name, "ranged" in p.mode) for routine in full for p in routine}
    routines = [*full, *([p] for key, p in alone.items() if not any(_same(key, other) for other in named))]
    weapons: dict[tuple[str, bool, int], Table] = {}
    for number, routine in enumerate(routines, 1):
        for place, printed in enumerate(routine):
            key = printed.name, "ranged" in printed.mode
            twin = sum(earlier.name == printed.name for earlier in routine[:place])
            if (weapon := weapons.get((*key, twin))) is None:
                weapon = weapons[*key, twin] = _make(draft, printed)
                single = alone[key].bonuses[0] if key in alone and not twin else printed.bonuses[0]
                weapon["bonus"] = single
                weapon["routine"] = {
                    "groups": [],
                    "attacks": len(printed.bonuses),
                    "penalty": printed.bonuses[0] - single,
                }
                weapon["secondary"] = weapon.get("grip") == "natural" and single < routine[0].bonuses[0] - 1
            weapon["routine"]["groups"].append(number)
    draft.table["attacks"] = _named_apart(list(weapons.values()))
    draft.automated += (weapon["name"] for weapon in weapons.values())
    _read_reaches(draft)


def _same(one: tuple[str, bool], other: tuple[str, bool]) -> bool:
    return (_singular(one[0]), one[1]) == (_singular(other[0]), other[1])


def _named_apart(weapons: list[Table]) -> list[Table]:
    """Printed totals are kept by a weapon's name, so no two may share one."""
    names: list[str] = []
    for weapon in weapons:
        names.append(name := weapon["name"])
        if (repeat := names.count(name)) > 1:
            weapon["name"] = f"thrown {name}" if "hurled" in weapon["qualities"] and repeat == 2 else f"{name} {repeat}"
    return weapons


def _read_reaches(draft: Draft) -> None:
    for feet, names in re.findall(r"(\d{1,3}) ft (?:with )?([a-z ]+)", draft.field("space").partition("(")[2]):
        for weapon in draft.table["attacks"]:
            if any(
                _singular(name.strip()) in weapon["name"] for name in re.split(r" or | and ", names) if name.strip()
            ):
                weapon["reach"] = min(_LONGEST_REACH, squares(feet))
