"""The figures and the effects in an ability's paragraph, once it is in plain English."""

import re

from ..content import Table
from .vocabulary import squares

DICE = r"\d{1,3}d\d{1,3}(?: ?[-+] ?\d{1,3})?"
AMOUNT = rf"{DICE}|\d{{1,3}}"
ENERGIES = {
    "acid": "acid", "cold": "cold", "electricity": "electricity", "electrical": "electricity",
    "lightning": "electricity", "fire": "fire", "sonic": "sonic", "force": "force", "negative": "negative",
    "positive": "positive", "flame": "fire", "flames": "fire", "frost": "cold", "sound": "sonic",
}  # fmt: skip
ENERGY = "|".join(ENERGIES)
_SHAPED_ENERGY = rf"\b(?:line|cone|cloud|burst|ray|jet|gout) (?:of )?(?:\w+ )?({ENERGY})\b"
SCORE = r"(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?\b"
_UNITS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400, "week": 100_800}
_COUNTS = {"one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6}
COUNT = rf"{'|'.join(_COUNTS)}|\d{{1,2}}"
_CONDITIONS = {
    "petrified": r"stone\b|petrif", "paralyzed": "paraly[sz]", "asleep": r"sleep\b", "unconscious": "unconscious",
    "panicked": r"panic|as (?:though by )?(?:a |the )?fear\b", "frightened": "frightened|flee", "cowering": "cower",
    "shaken": "shaken", "stunned": r"\bstun", "dazed": r"\bdazed?\b", "nauseated": "nauseat", "sickened": "sicken",
    "blinded": r"\bblind(?:ed|ness)?\b", "deafened": "deafen", "confused": "confus|insan", "charmed": r"\bcharm",
    "compelled": "dominat", "exhausted": "exhausted", "fatigued": "fatigued", "fascinated": "fascinat|transfix",
    "entangled": "entangled",
}  # fmt: skip
_LASTING = ("petrified", "blinded", "deafened", "fatigued", "exhausted")
"""The conditions that need no duration."""
_OF_THE_MIND = {
    **dict.fromkeys(("panicked", "frightened", "shaken", "cowering"), "fear"),
    **{"charmed": "charm", "compelled": "compulsion", "confused": "compulsion", "fascinated": "compulsion"},
}


def count(text: str) -> int:
    return _COUNTS.get(text) or int(text)


def dice(text: str) -> str:
    return text.replace(" ", "")


def dc_in(text: str) -> int | None:
    match = re.search(r"\bdc(?: is| of)?:? ?(\d{1,3})\b", text) or re.search(r"\bdc [^.\d]{0,90}? is (\d\d?)\b", text)
    return int(match[1]) if match else None


def save_in(text: str) -> str | None:
    match = re.search(r"\b(fort(?:itude)?|ref(?:lex)?|will)\b(?= ?(?:\(?dc|save|saving|negates|half|partial))", text)
    match = match or re.search(r"\b(?:save|dc \d+) (fort(?:itude)?|ref(?:lex)?|will)\b", text)
    return {"f": "fort", "r": "ref", "w": "will"}[match[1][0]] if match else None


def basis_in(text: str) -> str | None:
    """The score that its DC rests on."""
    match = re.search(rf"\b{SCORE}-? ?based|based (?:on )?{SCORE}", text)
    return match and (match[1] or match[2])


def range_in(text: str) -> int | None:
    match = re.search(r"\b(\d{1,4}(?:\.\d)?) ft", text)
    return min(1024, squares(match[1])) if match else None


def duration_in(text: str) -> Table | None:
    text = re.sub(r"\b(?:immun|(?:cannot|can't|not) be affected)[^.;]*", "", text)
    length = rf"({AMOUNT}|{'|'.join(_COUNTS)}) ({'|'.join(_UNITS)})s?\b"
    # A note in brackets gives it bare: "DC 19, 1d4 rounds".
    match = re.search(rf"(?:for|lasts?|lasting|during|duration:?) {length}", text)
    match = match or re.search(rf"(?:^|[,;] ){length}(?=[,;]|\.?$|\. )", text)
    if match is None:
        return None
    if "d" in match[1]:
        return {"rounds": _UNITS[match[2]], "times": dice(match[1])}
    return {"rounds": min(1_000_000, max(1, count(match[1])) * _UNITS[match[2]])}


def damage(amount: str, energy: str | None) -> Table:
    return {"type": "damage", "dice": dice(amount), **({"damage_type": ENERGIES[energy]} if energy else {})}


def damage_in(text: str) -> Table | None:
    for match in re.finditer(
        rf"(?:damage:? ({DICE})|({DICE})(?=(?: points?)?(?: of)?(?:(?: \w+)? damage| (?:{ENERGY})\b)))"
        r"([^.;,]{0,40})",
        text,
    ):
        if not re.match(rf"(?: points?)?(?: of)?(?: temporary| permanent)? {SCORE}", match[3]):
            energy = re.search(rf"\b({ENERGY})\b", match[3]) or re.search(_SHAPED_ENERGY, text)
            return damage(match[1] or match[2], energy and energy[1])
    return None


def saps_in(text: str) -> list[Table]:
    """Ability damage and drain."""
    pattern = (
        rf"(drains? |permanent )?(?<![\w+-])({AMOUNT})(?: points?)?(?: of)?( permanent| temporary)? {SCORE}"
        rf"(?: and {SCORE}(?! \d| score| based|-based))?( drain)?"
    )
    return [
        {"type": "sap-ability", "ability": score, "dice": dice(amount)}
        | ({"drain": True} if a or c or "perm" in b else {})
        for a, amount, b, *scores, c in re.findall(pattern, text)
        for score in filter(None, scores)
    ]


def condition_in(text: str) -> str | None:
    """The first that it names."""
    found = ((match.start(), name) for name, pattern in _CONDITIONS.items() if (match := re.search(pattern, text)))
    return min(found, default=(0, None))[1]


def inflict(condition: str, text: str) -> Table | None:
    """None if it needs a duration that the text does not give."""
    duration = duration_in(text) if condition != "petrified" else None
    if duration is None and condition not in _LASTING:
        return None
    return {"type": "inflict", "condition": condition, **({"duration": duration} if duration else {})}


def effects_in(text: str) -> list[Table]:
    """What a victim that fails its save suffers. Only the first sentences count: the rest are mostly exceptions.

    After an opening that only sets the scene, the sentence with the DC counts.
    """
    sentences = text.split(". ")
    saving = next((sentence for sentence in sentences[2:] if dc_in(sentence) and " or " in sentence), "")
    return _effects_of(". ".join(sentences[:2]), text) or _effects_of(saving, saving)


def _effects_of(lead: str, text: str) -> list[Table]:
    if re.search(r"^(?:instant )?death\b|\b(?:or die|or be (?:slain|killed)|dies? instantly)\b", lead):
        return [{"type": "kill"}]
    if harm := damage_in(lead):
        return [harm]
    if saps := saps_in(lead):
        return saps[:2]
    if re.search(r"\bslowed\b", lead) and (duration := duration_in(lead)):
        return [{"type": "grant", "trait": {"type": "slowed", "duration": duration}}]
    effect = inflict(condition, text) if (condition := condition_in(lead)) else None
    return [effect] if effect else []


def descriptors_of(effects: list[Table], text: str) -> list[str]:
    of_the_mind = [_OF_THE_MIND[e["condition"]] for e in effects if e.get("condition") in _OF_THE_MIND]
    of_the_mind += ["fear"] * ("with fear" in text)
    deadly = ["death"] * any(effect["type"] == "kill" for effect in effects)
    return list(dict.fromkeys([*of_the_mind, *["mind-affecting"] * bool(of_the_mind), *deadly]))


def as_one(effects: list[Table]) -> Table:
    return effects[0] if len(effects) == 1 else {"type": "when", "effects": effects}
