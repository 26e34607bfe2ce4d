"""The defences and senses that a block states in full on its own line."""

import re
from collections.abc import Callable
from typing import TypeAlias

from ...components.defenses import DamageReduction
from ...errors import InvalidValueError
from .draft import Draft
from .vocabulary import plain, split_outside_brackets, squares

Reader: TypeAlias = Callable[[Draft, re.Match[str]], bool | None]
"""It returns False to leave the words unread."""

_ENERGY = "acid|cold|electricity|fire|sonic"
_IMMUNITIES = {
    **{energy: energy for energy in _ENERGY.split("|")},
    "poison": "poison", "disease": "disease", "sleep": "asleep", "paralysis": "paralyzed", "petrification": "petrified",
    "charm": "charmed", "compulsion": "compelled", "fear": "fear", "stunning": "stunned",
    "critical hits": "critical hits",
    "energy drain": "energy drain", "ability damage": "ability damage", "ability drain": "ability drain",
    "death": "death", "weapon damage": "weapon", "transformation": "polymorph", "polymorph": "polymorph",
    "polymorphing": "polymorph", "confusion": "confused", "mind-affecting": "mind-affecting", "flanking": "flanking",
    "nonlethal damage": "nonlethal", "magic": "magic",
}  # fmt: skip
_IMMUNE = rf"(?:{'|'.join(sorted(_IMMUNITIES, key=len, reverse=True))})(?: (?:effects|attacks|spells))?\b"
_AND = r"(?:,? and |, | or )"
_QUALITY = "cold iron|magic|epic|silver|adamantine|bludgeoning|piercing|slashing|good|evil|lawful|chaotic|wood"
_FEET = r" ?\(?(\d{1,4}(?:\.\d)?) ft\)?"
_FIGURE = r":? ?\(?\+?(\d{1,4})\)?"
_SEES_IN_THE_DARK = ("undead", "construct", "elemental", "outsider", "vermin")
_readers: list[tuple[re.Pattern[str], Reader]] = []


def _reads(pattern: str) -> Callable[[Reader], Reader]:
    def add(reader: Reader) -> Reader:
        _readers.append((re.compile(rf"(?<![\w-])(?:{pattern})(?![a-z])"), reader))
        return reader

    return add


def _gives(pattern: str, trait: str, **fields: object) -> None:
    _reads(pattern)(lambda draft, _: draft.add(trait, **fields))


def _gives_figure(pattern: str, trait: str, field: str = "amount", **fields: object) -> None:
    def add(draft: Draft, match: re.Match[str]) -> None:
        text = next(filter(None, match.groups()))
        draft.add(trait, **{field: min(1024, squares(text)) if field == "range" else int(text)}, **fields)

    _reads(pattern)(add)


@_reads(rf"(?:damage reduction|dr):? ?\(?(\d{{1,3}}) ?/ ?(-|none|(?:{_QUALITY})(?: (?:and|or) (?:{_QUALITY}))*)\)?")
def _damage_reduction(draft: Draft, match: re.Match[str]) -> bool | None:
    bypass = None if match[2] in ("-", "none") else match[2]
    try:
        DamageReduction(1, bypass)
    except InvalidValueError:
        return False
    # What only a kind of blow or a metal overcomes is a tough body. What alignment or magic does is supernatural.
    magical = bool(re.search("magic|epic|good|evil|lawful|chaotic|silver|cold iron", bypass or ""))
    draft.add("damage-reduction", amount=int(match[1]), bypass=bypass, kind="su" if magical else "ex")
    for weapon in draft.table["attacks"] if re.search("magic|epic", bypass or "") else ():
        if weapon.get("grip") == "natural":
            draft.add("imbued", weapon=weapon["name"], enhancement=1, kind="su", source="damage reduction")
    return None


_gives_figure(rf"(?:spell resistance|sr){_FIGURE}", "spell-resistance")
_gives_figure(rf"(?:power resistance|pr){_FIGURE}", "spell-resistance", psionic=True)
_gives_figure(rf"\+(\d{{1,2}}) turn resistance|turn resistance{_FIGURE}", "turn-resistance")
_gives_figure(rf"fast healing{_FIGURE}", "fast-healing")
_gives_figure(rf"lifesense{_FEET}", "blindsight", "range", source="lifesense")
for _sense in ("darkvision", "blindsight", "blindsense", "tremorsense"):
    _gives_figure(rf"{_sense}{_FEET}", _sense, "range")
_gives("superior low-? ?light vision", "low-light-vision", superior=True)
_gives("low-? ?light vision", "low-light-vision")
_gives("(?:keen )?scent", "scent")
_gives("all-? ?around vision", "immunity", to="flanking", source="all-around vision")
_gives("can'?t be tripped", "immunity", to="prone", source="cannot be tripped")
_gives("single actions only", "single-actions")
_gives("ferocity", "ferocity")
_gives("air mastery", "air-mastery")
_gives("improved evasion", "feat", name="improved evasion")
_gives("evasion", "feat", name="evasion")
_gives("(?:improved )?uncanny dodge", "feat", name="uncanny dodge")
_gives("(?:natural|greater) invisibility", "invisible")
_gives("see invisibility", "see-invisible")
_gives("incorporeal(?: traits)?", "incorporeal")
_gives("displacement", "concealed", miss_chance=50, source="displacement")


@_reads(r"(darkvision|blindsight|blindsense|tremorsense)")
def _sense_of_no_range(draft: Draft, match: re.Match[str]) -> None:
    paragraph = draft.paragraph(match[1])
    feet = re.search(_FEET, plain(paragraph.text, draft.block.lang)) if paragraph else None
    draft.add(match[1], range=feet and min(1024, squares(feet[1])))
    draft.assume(match[1], *["range"] * (not feet))


@_reads(r"sneak attack \(?\+([1-9]\d?)d6\)?")
def _sneak_attack(draft: Draft, match: re.Match[str]) -> None:
    draft.add("sneak-attack", rogue_level=2 * int(match[1]) - 1)


@_reads("keen senses")
def _keen_senses(draft: Draft, match: re.Match[str]) -> None:
    draft.add("low-light-vision", superior=True, source="keen senses")


@_reads(rf"regeneration{_FIGURE}(?: ?[(/]((?:(?:{_ENERGY}|{_QUALITY})(?: iron)?{_AND}?)+)\)?)?")
def _regeneration(draft: Draft, match: re.Match[str]) -> None:
    paragraph = draft.paragraph("regeneration")
    said = re.split(r"\. ", plain(paragraph.text, draft.block.lang))[0] if paragraph else ""
    said = match[2] or said
    banes = re.findall(rf"\b({_QUALITY}|{_ENERGY})", said.replace("silvered", "silver"))
    both = bool(re.search(rf"(?:{_QUALITY})[\w-]* (?:{_QUALITY})", said))
    lethal = (
        [] if said.startswith("no ") else [" and ".join(dict.fromkeys(banes))] if both else list(dict.fromkeys(banes))
    )
    draft.add("regeneration", amount=int(match[1]), lethal=lethal if lethal or said.startswith("no ") else None)
    draft.assume("regeneration", *["what stays lethal"] * (not lethal and not said.startswith("no ")))


@_reads(rf"(?:immunity|immunities|immune)(?: to)?:? \(?((?:(?:to )?{_IMMUNE}{_AND}?)+)\)?|((?:{_ENERGY})) immunity")
def _immunities(draft: Draft, match: re.Match[str]) -> None:
    for name in re.findall(_IMMUNE, match[1] or match[2]):
        to = _IMMUNITIES[re.sub(" (?:effects|attacks|spells)$", "", name)]
        draft.add("spell-immunity") if to == "magic" else draft.add("immunity", to=to)


@_reads(rf"vulnerab(?:ility|le)(?: to)? ((?:(?:{_ENERGY}){_AND}?)+)|({_ENERGY}) vulnerability")
def _vulnerabilities(draft: Draft, match: re.Match[str]) -> None:
    for energy in re.findall(_ENERGY, match[1] or match[2]):
        draft.add("vulnerability", energy=energy)


@_reads(rf"(?:resist(?:ances?)?(?: to)? )?((?:(?:{_ENERGY}){_AND}?)+)(?: resistance)?{_FIGURE}(?!d)")
def _resistances(draft: Draft, match: re.Match[str]) -> None:
    for energy in re.findall(_ENERGY, match[1]):
        draft.add("energy-resistance", energy=energy, amount=int(match[2]))


@_reads(r"(undead|construct|elemental|ooze|plant|vermin|outsider|dragon|swarm)(?: traits| immunities)?$")
def _type_traits(draft: Draft, match: re.Match[str]) -> bool | None:
    """The rules know each type. Only its senses are traits."""
    kind = match[1]
    if kind not in (draft.table["creature_type"], *draft.table["subtypes"]):
        return False
    if kind in _SEES_IN_THE_DARK and "darkvision" not in draft.field("special qualities"):
        draft.add("darkvision")
    if kind == "ooze":
        draft.add("condition", name="blinded", source="eyeless")
    return None


def entries_of(draft: Draft, key: str) -> list[str]:
    """The things that a line lists. Commas also part the items of one, as in "immunity to fire, cold, and sleep"."""
    entries: list[str] = []
    for part in split_outside_brackets(draft.block.fields.get(key, ""), "[,;]"):
        last, this = (plain(text, draft.block.lang) for text in (entries[-1] if entries else "", part))
        goes_on = re.match("immun|vulnerab", last) and re.fullmatch(rf"(?:and )?(?:{_IMMUNE}{_AND}?)+", this)
        goes_on = goes_on or (
            re.fullmatch(rf"resistance(?: to)? (?:(?:{_ENERGY}){_AND}?)+", last) and re.search(_ENERGY, this)
        )
        entries.append(f"{entries.pop()}, {part}" if goes_on else part)
    return entries


def read_quality(draft: Draft, said: str) -> bool | None:
    """True if all of it was read, False if only some, and None if none."""
    left = said
    for pattern, reader in _readers:
        left = pattern.sub(lambda match, read=reader: match[0] if read(draft, match) is False else " ", left)  # type: ignore[misc]
    return None if left == said else not re.sub(r"\b(?:and|to|resistance)\b|\W", "", left)
