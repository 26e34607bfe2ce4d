"""The special attacks whose figures are in a paragraph: gaze, breath, poison, disease, drain, fear and the rest."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from ..content import Table
from . import clauses
from .blocks import Paragraph
from .clauses import AMOUNT, COUNT, DICE
from .draft import Draft
from .vocabulary import plain, squares


@dataclass
class Special:
    """One ability while it is read."""

    draft: Draft
    name: str
    """In plain English."""
    paragraph: Paragraph | None
    assumed: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        brackets = " ".join(re.findall(r"\((.*?)\)", self.name) or re.findall(DICE, self.name))
        self.text = plain(self.paragraph.text, self.draft.block.lang) if self.paragraph else brackets
        if self.paragraph and (dc := clauses.dc_in(brackets)) and clauses.dc_in(self.text) is None:
            self.text += f" dc {dc}."

    def kind(self, usual: str) -> str:
        return (self.paragraph and self.paragraph.kind) or usual

    def given(self, what: str, value: object, default: object) -> object:
        if value is None:
            self.assumed.append(what)
        return default if value is None else value

    def dc_bonus(self, usual: str) -> tuple[str, int]:
        """The score that its DC rests on, and what the printed DC has over the formula's."""
        basis, printed = clauses.basis_in(self.text) or usual, clauses.dc_in(self.text)
        if printed is None or (self.paragraph and self.paragraph.borrowed):
            self.assumed.append("dc")
            return basis, 0
        return basis, printed - self.draft.usual_dc(basis)

    def fixed_dc(self, usual: str) -> int | None:
        """None where the formula gives it, so that it follows the score."""
        basis, bonus = self.dc_bonus(usual)
        return None if (basis, bonus) == (usual, 0) else max(0, self.draft.usual_dc(basis) + bonus)

    def save(self, usual_save: str, usual_basis: str) -> Table:
        basis, bonus = self.dc_bonus(usual_basis)
        return {
            "save": self.given("save", clauses.save_in(self.text), usual_save),
            "dc": max(0, 10 + bonus),
            "dc_ability": basis,
        }

    def weapons(self, *, all_natural: bool = False) -> list[Table]:
        """Those whose damage names it; else those that its paragraph names; else the first natural one."""
        draft, title = self.draft, plain(self.paragraph.name, self.draft.block.lang) if self.paragraph else ""
        own = set(f"{self.name} {title} {self.text.split(',')[0][:12]}".replace("-", " ").split())
        names = [name for name in draft.named_by if own.issuperset(name.split())]
        if names:
            return [weapon for name in names for weapon in draft.named_by.pop(name)]
        lead = ". ".join(self.text.replace("bitten", "bite").split(". ")[:2])
        named = [w for w in draft.table["attacks"] if re.search(rf"\b{re.escape(w.get('base', w['name']))}", lead)]
        natural = [weapon for weapon in draft.table["attacks"] if weapon.get("grip") == "natural"]
        natural = [weapon for weapon in natural if "ranged" not in weapon] or natural
        if not named and natural:
            self.assumed.append("attack")
        return named or (natural if all_natural else natural[:1])

    def ride(self, effect: Table, weapons: list[Table] | None = None, **rider: object) -> None:
        for weapon in (weapons := self.weapons() if weapons is None else weapons):
            weapon["riders"].append({"effect": effect, **rider})
        if not weapons:
            self.missing.append("attack")


Reader: TypeAlias = Callable[[Special], bool | None]
"""It returns False if the ability is not what its name suggests."""
_FEARS = ("shaken", "frightened", "panicked", "paralyzed", "cowering")
_readers: list[tuple[re.Pattern[str], Reader]] = []


def _reads(pattern: str) -> Callable[[Reader], Reader]:
    def add(reader: Reader) -> Reader:
        _readers.append((re.compile(pattern), reader))
        return reader

    return add


def read_special(special: Special) -> bool:
    """Whether it is of a kind that is known. It may still be missing figures."""
    lead = special.text[:10] if re.match("disease|poison", special.text) else ""
    readers = (reader for pattern, reader in _readers if pattern.search(special.name) or pattern.match(lead))
    return any(reader(special) is not False for reader in readers)


@_reads(r"\bgaze\b")
def _gaze(special: Special) -> None:
    by_name = [{"type": "kill"}] if "death" in special.name else clauses.effects_in(special.name)
    if charms := re.match(r"as charm", special.text):
        by_name = [{"type": "inflict", "condition": "charmed", "duration": {"rounds": 600}}]
    if not (effects := clauses.effects_in(special.text) or by_name):
        special.missing.append("effect")
        return
    special.assumed += ["duration"] * bool(charms)
    descriptors = clauses.descriptors_of(effects, special.text)
    save = special.given("save", clauses.save_in(special.text), "will" if "mind-affecting" in descriptors else "fort")
    reach = special.given("range", clauses.range_in(special.text), 6)
    figures = {"save": save, "range": reach, "dc": special.fixed_dc("cha"), "descriptors": descriptors}
    if effects[0]["type"] == "damage" and re.search(r"\bhal(?:f|ves)\b", special.text):
        special.assumed.append("a save negates")
    special.draft.add("gaze", effect=clauses.as_one(effects), source=special.name, kind=special.kind("su"), **figures)


def _area(text: str) -> Table | None:
    shape, lengths = (
        re.search(r"\b(cone|line|cube|cloud)\b", text),
        re.findall(r"(\d{1,4}(?:\.\d)?) ft", text.split(". ")[0]),
    )
    if shape is None or not lengths:
        return None
    size = max(1, min(1024, max(map(squares, lengths))))
    if shape[1] == "cube":
        return {"shape": "emanation", "size": max(1, size // 2)}
    return {"shape": "line" if shape[1] == "line" else "cone", "size": size}


@_reads(r"\bbreath(?: weapon)?\b(?<!hold breath)")
def _breath(special: Special) -> None:
    text, area = special.text, _area(special.text)
    poison = _poison_in(special, "inhaled") if "initial" in text else None
    effects = (
        [{"type": "envenom", "poison": poison}]
        if poison
        else clauses.effects_in(re.sub(r"once every .*? rounds?", "", text))
    )
    special.missing += ["area"] * (area is None) + ["effect"] * (not effects)
    if special.missing:
        return
    halves = effects[0]["type"] == "damage"
    wait, daily = (
        re.search(rf"every ({AMOUNT}) rounds?", text),
        re.search(rf"\b({COUNT})(?: times)?(?: ?/ ?| per | a )day", text),
    )
    special.draft.add(
        "breath-weapon",
        name="second breath" if "second" in special.name else None,
        area=area,
        effects=effects,
        save="none" if poison else special.given("save", clauses.save_in(text), "ref" if halves else "fort"),
        on_save="half" if halves else "negates",
        dc=None if poison else special.fixed_dc("con"),
        recharge="1" if daily and not wait else special.given("recharge", wait and clauses.dice(wait[1]), "1d4"),
        uses=daily and clauses.count(daily[1]),
        action="free" if "free action" in text else None,
        descriptors=clauses.descriptors_of(effects, text) or None,
        kind=special.kind("su"),
    )


def _stage(text: str) -> list[Table]:
    if re.search(r"\bdeath\b", text):
        return [{"type": "kill"}]
    condition = clauses.condition_in(text)
    effect = clauses.inflict(condition, re.sub(rf"\(?({DICE})", r"for \1", text, count=1)) if condition else None
    return clauses.saps_in(text) or ([effect] if effect else [])


def _stages_in_prose(text: str) -> tuple[list[Table], list[Table]]:
    """As "1d6 Con/2d6 Con", or "1d4 Con at once and 1d6 Con a minute later"."""
    if short := re.search(r"([^,;/]*[a-z0]) ?/ ?([^,;/]+)", re.sub(r"\d ?/ ?day", "", text)):
        return _stage(short[1]), _stage(short[2])
    if (later := re.search(r"\b(?:(?:1|one|a) )?minute later|after (?:1|one|a) minute", text)) is None:
        return _stage(text.split(". ")[0]), []
    clause = max((cut.end() for cut in re.finditer(r"\. |; |\band |\bthen ", text[: later.start()])), default=0)
    first, rest = _stage(text[:clause]), text[clause:]
    return first, first if re.search(r"\b(?:again|the same)\b", rest) and not _stage(rest) else _stage(rest)


def _poison_in(special: Special, usual: str) -> Table | None:
    text = special.text.split(". ")[0] if "initial" in special.text.split(". ")[0] else special.text
    if both := re.search(r"(?:initial|primary) and secondary(.*?)(?:\. |$)", text):
        first = second = _stage(both[1])
    elif stages := re.search(r"(?:initial|primary)(.*?)secondary(.*?)(?:\. |$)", text):
        first, second = _stage(stages[1]), _stage(stages[2])
    else:
        first, second = _stages_in_prose(". ".join(text.split(". ")[:3]))
    if not first and not second:
        return None
    route = re.search(r"\b(injury|contact|inhaled|ingested)\b", text)
    basis, bonus = special.dc_bonus("con")
    dc = {"dc_bonus": bonus} if basis == "con" else {"dc": max(0, special.draft.usual_dc(basis) + bonus)}
    return {"name": "poison", "delivery": route[1] if route else usual, **dc, "initial": first, "secondary": second}


@_reads(r"^(?:poison|venom)(?:ous)?\b(?! use| immun| resist)")
def _poison(special: Special) -> None:
    if poison := _poison_in(special, "injury"):
        special.ride({"type": "envenom", "poison": poison | {"kind": special.kind("ex")}})
    else:
        special.assumed.append("dc")
        special.missing.append("damage")


@_reads(r"^disease\b|\b(?:fever|rot|plague)\b")
def _disease(special: Special) -> bool | None:
    text, library = special.text.split(". ")[0], special.draft.library
    if "disease" not in special.name and not special.paragraph and special.name not in special.draft.named_by:
        return False  # such as the spell insect plague
    known = next((name for name in library.names("disease") if name in f"{special.name} {text}"), None)
    if not (damage := clauses.saps_in(text)):
        special.assumed += ["dc", "damage"] * bool(known)
        special.ride({"type": "infect", "disease": known}) if known else special.missing.append("damage")
        return None
    basis, bonus = special.dc_bonus("con")
    days = re.search(rf"incubation(?: period)?:? ({AMOUNT}) (day|minute|hour|round)", text)
    disease = {
        "name": known or special.name,
        "dc": max(0, special.draft.usual_dc(basis) + bonus),
        "incubation_days": special.given(
            "incubation", days and (clauses.dice(days[1]) if days[2] == "day" else "0"), "1"
        ),
        "damage": damage,
        "kind": special.kind("ex"),
    }
    special.ride({"type": "infect", "disease": disease}, kind=special.kind("ex"))
    return None


@_reads(r"^paraly(?:sis|[sz]ing (?:touch|bite|claws?|sting|tentacles?))")
def _paralysis(special: Special) -> None:
    if (effect := clauses.inflict("paralyzed", special.text)) is None:
        special.assumed.append("dc")
        special.missing.append("duration")
    else:
        special.ride(effect, special.weapons(all_natural=True), **special.save("fort", "con"), kind=special.kind("ex"))


@_reads(r"^energy drain")
def _energy_drain(special: Special) -> bool | None:
    if "inside" in special.text.split(". ")[0]:
        return False  # it drains those that it has swallowed, not those that it hits
    levels = re.search(rf"\b({COUNT}) negative level", special.text)
    dc = special.fixed_dc("cha")
    effect = {"type": "drain-energy", "levels": max(1, clauses.count(levels[1])) if levels else 1} | (
        {"dc": dc} if dc else {}
    )
    special.assumed += ["levels"] * (not levels)
    special.ride(effect, vector="energy", kind=special.kind("su"), once_a_round="once per round" in special.text)
    return None


@_reads(rf"^(?:{clauses.SCORE}|ability) (?:damage|drain)|^weakness")
def _sapping(special: Special) -> None:
    attacks = special.draft.table["attacks"]
    riders = [rider for weapon in attacks for rider in weapon["riders"] if rider["effect"]["type"] == "sap-ability"]
    saps = clauses.saps_in(special.text) or [rider["effect"] for rider in riders]
    if not saps:
        special.missing.append("damage")
        return
    gains = re.search(r"gains (\d{1,3}) temporary", special.text)
    effect = (
        saps[0]
        | ({"drain": True} if "drain" in special.name else {})
        | ({"temporary_hp": int(gains[1])} if gains else {})
    )
    effect |= {"fatal": True} if re.search(r"reduced to \w+ 0\b.*\bdies", special.text) else {}
    how = {
        "vector": "energy",
        "kind": special.kind("su"),
        **(special.save("fort", "cha") if clauses.dc_in(special.text) else {}),
    }
    for rider in riders:
        rider |= {"effect": effect, **how}
    if not riders:
        special.ride(effect, **how)


@_reads(
    r"^(?:(?:fear|terror|dread|frightful) aura|aura (?:of )?(?:fear|terror|dread|menace)|frightful presence"
    r"|despair|fear(?:$| \()|horrific appearance)"
)
def _fear(special: Special) -> bool | None:
    text, presence = special.text, "presence" in special.name
    condition = clauses.condition_in(text) or "shaken"
    if special.paragraph and clauses.condition_in(text) not in _FEARS:
        return False
    duration = special.given("duration", clauses.duration_in(text), {"rounds": 1, "times": "5d6"})
    effect: Table = {"type": "inflict", "condition": condition, "duration": duration}
    if weakest := re.search(r"(\d{1,2}) or (?:less|fewer) (?:hd|hit dice)|less than (\d{1,2}) (?:hd|hit dice)", text):
        lesser = [effect | {"condition": "shaken"}] if "shaken" in text else []
        most = int(weakest[1]) if weakest[1] else max(0, int(weakest[2]) - 1)
        effect = {"type": "when", "max_hit_dice": most, "effects": [effect], "otherwise": lesser}
    special.draft.add(
        "fear-aura",
        effect=effect,
        range=special.given("range", clauses.range_in(text), 6),
        dc=special.fixed_dc("cha"),
        weaker_only=bool(re.search(r"fewer (?:hd|hit dice)", text)) or (presence and not special.paragraph) or None,
        source=special.name.partition(" (")[0],
        kind=special.kind("ex" if presence else "su"),
    )
    return None


@_reads(r"^improved grab")
def _grab(special: Special) -> None:
    special.ride({"type": "grab"}, vector="contact")


@_reads(r"^trip$")
def _trip(special: Special) -> None:
    special.ride({"type": "topple"}, vector="contact")


@_reads(r"^constrict")
def _constrict(special: Special) -> None:
    printed = re.search(DICE, f"{special.name} {special.text}")
    as_its_blow = (
        w["damage"] for w in special.draft.table["attacks"] if w["name"] in special.text and w["damage"] != "0"
    )
    if damage := clauses.dice(printed[0]) if printed else next(as_its_blow, None):
        special.draft.add("constrict", damage=damage)
    else:
        special.missing.append("damage")


@_reads(r"^rend\b")
def _rend(special: Special) -> bool | None:
    pairs = [weapon["name"] for weapon in special.draft.table["attacks"] if weapon["count"] > 1]
    if (printed := re.search(r"\d{1,3}d\d{1,3}", f"{special.name} {special.text}")) is None:
        special.missing.append("damage")
    elif not pairs or "grapple" in special.text:
        return False
    else:
        special.draft.add("rend", dice=printed[0], weapon=next((name for name in pairs if "claw" in name), pairs[0]))
    return None


@_reads(r"^stench")
def _stench(special: Special) -> bool | None:
    if special.paragraph and clauses.condition_in(special.text) != "sickened":
        return False
    lasting = clauses.duration_in(special.text)
    rounds = lasting["rounds"] if lasting and "times" not in lasting else None
    reach = special.given("range", clauses.range_in(special.text), 6)
    special.draft.add("stench", range=reach, rounds=special.given("duration", rounds, 10))
    return None


@_reads(r"^blood drain")
def _blood_drain(special: Special) -> bool | None:
    saps = clauses.saps_in(special.text)
    if special.paragraph and not (saps and saps[0].get("drain") and "pin" in special.text):
        return False
    special.draft.add("blood-drain", dice=special.given("damage", saps[0]["dice"] if saps else None, "1d4"))
    return None


@_reads(r"^dominat(?:e|ion)\b")
def _domination(special: Special) -> None:
    level = re.search(r"caster level (\d{1,2})|(\d{1,2})\w\w-level caster", special.text)
    days = special.given(
        "duration", level and max(1, int(level[1] or level[2])), special.draft.table["racial_hit_dice"] or 1
    )
    special.draft.add("dominating-gaze", days=days, dc=special.fixed_dc("cha"))


@_reads(r"^(?:turn|rebuke) undead")
def _turning(special: Special) -> None:
    table = special.draft.table
    special.assumed.append("level")
    special.draft.add(
        "turning", level=table["class_levels"] or table["racial_hit_dice"], rebukes="rebuke" in special.name or None
    )


_PLAIN = {
    "create spawn": "create-spawn", "ethereal jaunt": "ethereal-jaunt", "gaseous form": "gaseous-form",
    "split": "split", "captivating song": "captivating-song", "manifestation": "manifestation",
    "frightful moan": "moan",
}  # fmt: skip


@_reads(rf"^(?:{'|'.join(_PLAIN)})$")
def _with_no_figures(special: Special) -> None:
    special.draft.add(_PLAIN[special.name], kind=special.paragraph and special.paragraph.kind)


@_reads(r"^rock throwing")
def _rocks(special: Special) -> bool | None:
    rocks = [weapon for weapon in special.draft.table["attacks"] if weapon.get("base") == "rock"]
    for rock in rocks:
        if increment := re.search(r"increment (?:is |of )?(\d{2,3}) ft", special.text):
            rock["increment"] = squares(increment[1])
    return None if rocks else False


@_reads("")
def _whatever_a_hit_brings(special: Special) -> bool | None:
    """Under any name: "Those hit by its bite must succeed on a DC 12 Fortitude save or turn to stone." """
    lead = ". ".join(special.text.split(". ")[:2])
    on_a_hit = (
        re.search(r"\b(?:hit|struck|stung|touched) by\b|\bbitten\b", lead) or special.name in special.draft.named_by
    )
    effects = clauses.effects_in(lead.partition(" or ")[2]) if clauses.dc_in(lead) and " or " in lead else []
    if not on_a_hit or not effects or effects[0]["type"] == "damage":
        return False
    descriptors = clauses.descriptors_of(effects, lead)
    special.ride(
        clauses.as_one(effects), **special.save("fort", "con"), descriptors=descriptors, kind=special.kind("ex")
    )
    return None
