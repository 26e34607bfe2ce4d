"""The plain figures of a block: type, Hit Dice, speed, armor class, saves, scores, skills and feats."""

import re
from typing import get_args

from ...components.words import CreatureType, Size, Skill
from ...errors import InvalidValueError
from ...systems.space import SIDE, SIZE_MODIFIER
from .blocks import BlockError
from .draft import Draft
from .page import fold, tidy
from .vocabulary import plain, split_outside_brackets, squares

_SCORES = {"str": "str|for", "dex": "dex", "con": "con", "int": "int", "wis": "wis|sag", "cha": "cha"}
_SAVES = {
    "fort": ("fort|fortitude|vig|vigueur", "con"),
    "ref": ("ref|reflex|reflexes", "dex"),
    "will": ("will|vol|volonte", "wis"),
}
_SAVE_FEATS = {"great fortitude": "fort", "lightning reflexes": "ref", "iron will": "will"}
_IN_THE_TOTALS = (
    "ability focus", "improved critical", "improved natural", "improved two-weapon fighting", "multiattack",
    "multiweapon fighting", "persuasive", "skill focus",
)  # fmt: skip
"""Feats that do nothing but what the printed figures count already."""
_TALL_REACH = {"large": 2, "huge": 3, "gargantuan": 4, "colossal": 6}
_LONG_BODIED = ("animal", "vermin", "dragon", "magical beast")
_AC_TYPES = {
    "natural": "natural armor", "deflection": "deflection", "ring of protection": "deflection", "shield": "shield",
    "buckler": "shield", "dodge": "dodge", "insight": "insight", "luck": "luck", "sacred": "sacred",
    "profane": "profane", "monk": "untyped", "wis": "untyped", "class": "untyped", "haste": "dodge",
}  # fmt: skip
_DECIMAL_RATINGS = {"0.5": "1/2", "0.33": "1/3", "0.25": "1/4", "0.125": "1/8", "0.1": "1/10"}
_BONUS = r"([-+] ?\d{1,4}|0)"
_FEET = r"\d{1,4}(?:\.\d)?"
_FLIGHT = "clumsy|poor|average|good|perfect"


def _number(text: str) -> int:
    return int(text.replace(" ", ""))


def _needed(draft: Draft, key: str, pattern: str) -> re.Match[str]:
    if (match := re.search(pattern, draft.field(key))) is None:
        raise _unreadable(draft, key)
    return match


def _unreadable(draft: Draft, key: str) -> BlockError:
    value = draft.block.fields.get(key)
    return BlockError("no-field" if value is None else "bad-field", field=key, value=(value or "")[:60])


def read_figures(draft: Draft) -> None:
    for read in (_kind, _hit_dice, _scores, _saves, _armor, _speed, _space, _skills, _feats):
        read(draft)
    for key, place in (("initiative", "initiative"), ("base attack", "base_attack")):
        if match := re.match(_BONUS, draft.field(key)):
            draft.table[place] = _number(match[1])
        else:
            draft.assume(key, key)
    beside = re.match(rf"[^/]*?(?:/|\bgr(?:apple|p):?) ?{_BONUS}(?!\d| ?/)", draft.field("base attack"))
    if match := re.match(_BONUS, draft.field("grapple")) or beside:
        draft.table["grapple"] = _number(match[1])
    if (rating := tidy(draft.block.fields.get("challenge rating", ""))).strip("-\"'"):
        draft.table["cr"] = _DECIMAL_RATINGS.get(rating.replace(",", "."), rating.removesuffix(".0")[:60])


def _kind(draft: Draft) -> None:
    line = f"{draft.field('size')} {draft.field('type')}"
    line += f" ({draft.field('subtypes').strip('()')})" if draft.field("subtypes").strip("-") else ""
    size = re.search(rf"\b({'|'.join(get_args(Size))})\b", line)
    kind = re.search(rf"\b({'|'.join(sorted(get_args(CreatureType), key=len, reverse=True))})\b", line.split("(")[0])
    subtypes = (part.strip() for group in re.findall(r"\(([^()]*)\)", line)[:1] for part in group.split(","))
    by_armor = re.search(rf"{_BONUS} size", draft.field("armor class"))
    guess = next(
        (name for name, bonus in SIZE_MODIFIER.items() if by_armor and bonus == _number(by_armor[1])), "medium"
    )
    by_traits = re.search(r"\b(undead|construct|elemental|ooze|plant|vermin)\b", draft.field("special qualities"))
    draft.table |= {"size": size[1] if size else guess, "subtypes": [part for part in subtypes if part]}
    draft.table["creature_type"] = kind[1] if kind else by_traits[1] if by_traits else "humanoid"
    draft.assume("type", *["size"] * (not size), *["type"] * (not kind))


def _average_hit_points(draft: Draft) -> int:
    dice = _needed(draft, "hit dice", r"^(\d{1,3}) ?d ?(\d\d?)(?: ?([-+] ?\d{1,4}))?$")
    draft.assume("hp", "hp")
    return int(dice[1]) * (int(dice[2]) + 1) // 2 + _number(dice[3] or "0")


def _hit_dice(draft: Draft) -> None:
    printed = re.match(r"(\d{1,6})", draft.field("hp")) or re.search(r"\((\d{1,6})\)$", draft.field("hit dice"))
    printed = printed or re.search(r"(?<![\dd+])(\d{1,6}) ?(?:hp|pv|hit points)", draft.field("hit dice"))
    draft.table["hp"] = max(1, int(printed[1]) if printed else _average_hit_points(draft))
    counts = [
        1 if "/" in n else int(n or 1) for n in re.findall(r"(\d{1,3}(?:/\d{1,2})?|) ?d ?\d", draft.field("hit dice"))
    ]
    # A block does not say which dice are a class's. By custom the race's come first.
    draft.table |= {"racial_hit_dice": counts[0] if counts else 1, "class_levels": sum(counts[1:])}


def _scores(draft: Draft) -> None:
    text = fold(draft.block.fields.get("abilities", ""))
    if heads := re.match(r"(?:[a-z]{3,12} ){6}", text):  # a table: six names, then six scores
        scores = re.sub(r"\([^()]*\)", "", text[heads.end() :]).split()
        text = ", ".join(map(" ".join, zip(heads[0].split(), scores, strict=False)))
    found = {name: re.search(rf"\b(?:{label})\w* ?:? ?(\d{{1,3}}|-|0/|ø)", text) for name, label in _SCORES.items()}
    draft.table["abilities"] = {name: int(m[1]) if m[1].isdigit() else "none" for name, m in found.items() if m}
    if set(draft.table["abilities"].values()) <= {"none"}:
        raise _unreadable(draft, "abilities")
    draft.assume("abilities", *(name for name, match in found.items() if not match))


def _saves(draft: Draft) -> None:
    text, feats = fold(draft.block.fields.get("saves", "")), draft.field("feats")
    found = {save: re.search(rf"\b(?:{label})\b ?:? ?(?:{_BONUS}|-)", text) for save, (label, _) in _SAVES.items()}
    if not any(found.values()):
        raise _unreadable(draft, "saves")
    totals = {save: _number(match[1]) if match and match[1] else 0 for save, match in found.items()}
    trained = {save: 2 for feat, save in _SAVE_FEATS.items() if feat in feats}
    base = {save: total - draft.modifier(_SAVES[save][1]) - trained.get(save, 0) for save, total in totals.items()}
    draft.table |= {"saves": totals, "base_saves": base}
    draft.assume("saves", *(save for save, match in found.items() if not match))
    for save, value, against in re.findall(r"(fort|ref|will) [-+]\d+ \(([-+]\d+) against ([a-z-]+?)s?\)", text):
        draft.add("modifier", stat=save, value=int(value) - totals[save], against=against, source=against)


def _armor(draft: Draft) -> None:
    text = draft.field("armor class")
    draft.table["ac"] = int(_needed(draft, "armor class", r"^(?:ac )?(\d{1,3})\b")[1])
    for place, label in (("touch", "touch"), ("flat_footed", r"(?:flat[- ]{0,2}footed|\bff)")):
        if match := re.search(rf"{label}(?: ac)?:? (-?\d{{1,3}})", text):
            draft.table[place] = int(match[1])
    parts = re.search(r"\(((?:[^()]|\([^()]*\))*)\)", text)
    for value, source in re.findall(rf"(?:^|,) ?{_BONUS} ?([^,]+)", parts[1] if parts else ""):
        if not re.fullmatch(r"size|dex\w*", source := source.strip()):
            kind = next((kind for word, kind in _AC_TYPES.items() if word in source), "armor")
            force = bool(re.search("mage armor|bracers|inertial", source)) or None
            name = "natural armor" if kind == "natural armor" else source[:60]
            draft.add("modifier", stat="ac", value=_number(value), bonus_type=kind, source=name, force=force)


def _speed(draft: Draft) -> None:
    """Of two sets, in armor and out of it, the first."""
    text = re.split(r"\bbase\b", draft.field("speed"))[0]
    text = re.sub(r"\(\d+ ft[^()]*\)", "", text) if re.search(r"\d ft ?\(|\d ft [^(]*\(\d", text) else text
    speed: dict[str, object] = {}
    for before, feet, after in re.findall(
        r"(fly|swim|climb|burrow)?(?: speed)? ?(\d{1,4}(?:\.\d)?) ft( (?:fly|swim|climb|burrow)(?! ?\d))?", text
    ):
        speed.setdefault(before or after.strip() or "land", squares(feet))
    if not speed and not re.match(r"0|-|none", text):
        draft.assume("speed", "speed")
        return
    if "fly" in speed and (manner := re.search(rf"\b({_FLIGHT})\b", draft.field("speed"))):
        speed["maneuverability"] = manner[1]
    draft.table["speed"] = {"land": 0, **speed}


def _space(draft: Draft) -> None:
    size, fields = draft.table["size"], draft.block.fields
    if "reach" in fields:
        fields["space"] = f"{fields.get('space', '')}/{fields.pop('reach')}"
    match = re.match(rf"({_FEET}|1/2)(?: ft)? ?[/;] ?(?:reach )?({_FEET})", draft.field("space"))
    if match is None:
        draft.assume("space", "space")
        return
    if match[1] != "1/2" and float(match[1]) >= 5 and squares(match[1]) != SIDE[size]:
        draft.table["space"] = squares(match[1])
    draft.table["reach"] = reach = squares(match[2])
    if reach < _TALL_REACH.get(size, 0) or draft.table["creature_type"] in _LONG_BODIED:
        draft.table["shape"] = "long"


def _skills(draft: Draft) -> None:
    skills: dict[str, int] = {}
    for entry in split_outside_brackets(draft.block.fields.get("skills", ""), r"[,;]|(?<=\d) (?=[^\W\d])"):
        match = re.match(
            rf"([a-z' ]+?)(?: or [a-z]+)? ?(?:\(.*?\)[a-z ()]*?)? ?{_BONUS}", plain(entry, draft.block.lang)
        )
        if match and match[1] in get_args(Skill):
            skills[match[1]] = max(_number(match[2]), skills.get(match[1], -99))
        else:
            draft.keep_as_text(entry)
    draft.table["skills"] = skills


def _feats(draft: Draft) -> None:
    feats = draft.table["feats"] = []
    for entry in split_outside_brackets(draft.block.fields.get("feats", ""), "[,;]"):
        entry = re.sub(r" ?\([BS]\)|(?<=[a-z)]) ?[BS]$", "", entry)
        name = plain(re.sub(r" ?\((?:b|s|\d+)\)", "", entry), draft.block.lang)
        name = "weapon finesse" if name.startswith("weapon finesse") else name
        if name.startswith(_IN_THE_TOTALS):
            draft.automated.append(entry)
            continue
        for candidate in (name, name.removesuffix("b").strip()):
            try:
                draft.library.feat(candidate)
            except InvalidValueError:
                continue
            feats.append(candidate)
            draft.automated.append(entry)
            break
        else:
            draft.keep_as_text(entry)
