"""True dragons, which have no stat block: two tables by age for each kind, and rules that all of them share."""

import re
from collections.abc import Iterator
from functools import partial

from .blocks import Block, BlockError, Paragraph, Row, Unread
from .page import Page, tidy
from .vocabulary import plain

_AGES = (
    "wyrmling", "very young", "young", "juvenile", "young adult", "adult", "mature adult", "old", "very old", "ancient",
    "wyrm", "great wyrm",
)  # fmt: skip
_AGE = "|".join(sorted(_AGES, key=len, reverse=True))
_GAP, _BONUS = r"[\s|]+", r"[-+]\d+"
_FIGURES = re.compile(
    _GAP.join(
        (
            rf"^[| ]*(?P<age>{_AGE})", r"(?P<size>[tsmlhgc])", r"(?P<dice>\d+d12(?: ?[-+] ?\d+)?) ?\((?P<hp>\d+)\)",
            r"(?P<scores>(?:\d+[\s|]+){5}\d+)", rf"(?P<base>{_BONUS}) ?/ ?{_BONUS}", rf"(?P<attack>{_BONUS})",
            rf"(?P<fort>{_BONUS})", rf"(?P<ref>{_BONUS})", rf"(?P<will>{_BONUS})",
            r"(?P<breath>\d+d\d+) ?\((?P<dc>\d+)\)", r"(?P<fear>\d+|-)",
        )
    ),
    re.MULTILINE,
)  # fmt: skip
_ABILITIES = re.compile(
    rf"^[| ]*(?P<age>{_AGE}){_GAP}(?P<speed>\d+ ft[^|+]{{0,120}}?){_GAP}(?P<initiative>{_BONUS}){_GAP}"
    rf"(?P<ac>\d+ ?\([^|]{{0,90}}?footed ?\d+)(?P<gained>[\s\S]{{0,200}}?){_GAP}(?P<level>\d+(?:st|nd|rd|th)|-){_GAP}"
    r"(?P<sr>\d+|-)[| ]*$",
    re.MULTILINE,
)
_CAPTION = re.compile(r"([a-z][a-z -]{1,40}? dragon)s? by age")
_SIZES = {
    "t": ("Tiny", "2.5 ft./0 ft. (5 ft. with bite)", ("1d4", "1d3"), 30),
    "s": ("Small", "5 ft./5 ft.", ("1d6", "1d4"), 40),
    "m": ("Medium", "5 ft./5 ft.", ("1d8", "1d6", "1d4"), 60),
    "l": ("Large", "10 ft./5 ft. (10 ft. with bite)", ("2d6", "1d8", "1d6", "1d8"), 80),
    "h": ("Huge", "15 ft./10 ft. (15 ft. with bite)", ("2d8", "2d6", "1d8", "2d6"), 100),
    "g": ("Gargantuan", "20 ft./15 ft. (20 ft. with bite)", ("4d6", "2d8", "2d6", "2d8"), 120),
    "c": ("Colossal", "30 ft./20 ft. (30 ft. with bite)", ("4d8", "4d6", "2d8", "4d6"), 140),
}
"""By size: its name, space and reach, the dice of each natural weapon, and the feet of a line of breath."""
_WEAPONS = (("bite", 0, 2), ("2 claws", -5, 1), ("2 wings", -5, 1), ("tail slap", -5, 3))
"""Each with what it takes from the attack bonus, and how many halves of the Strength bonus it adds."""
_OF_ALL = "blindsense 60 ft., darkvision 120 ft., keen senses, immunity to sleep and paralysis"
_FARTHEST = 6000
"""How far from a kind's first table the rest of its entry may lie."""


def _kinds(page: Page) -> Iterator[list[re.Match[str]]]:
    """The rows of each first table. A new one starts wherever the ages start over."""
    rows: list[re.Match[str]] = []
    for row in _FIGURES.finditer(page.folded):
        if rows and _AGES.index(row["age"]) <= _AGES.index(rows[-1]["age"]):
            yield rows
            rows = []
        rows.append(row)
    if rows:
        yield rows


def dragon_blocks(page: Page) -> Iterator[Block | Unread]:
    previous_end = 0
    for rows in _kinds(page):
        at = rows[0].start()
        start = max(previous_end, at - _FARTHEST, *(heading.at for heading in page.headings_over(at)[:1]))
        lead, captions = page.folded[start:at], _CAPTION.findall(page.folded, start, at)
        kind = captions[-1].strip().title() if captions else next((h.title for h in page.headings_over(at)), "Dragon")
        later: dict[str, re.Match[str]] = {}
        for row in _ABILITIES.finditer(page.folded, rows[-1].end(), rows[-1].end() + _FARTHEST):
            if later.setdefault(row["age"], row) is not row:
                break
        previous_end = max(row.end() for row in (rows[-1], *later.values()))
        gained: list[str] = []
        for row in rows:
            name = f"{kind}, {row['age'].capitalize()}"
            if (more := later.get(row["age"])) is None:
                yield Unread(name, row.start(), BlockError("no-second-table"))
                continue
            gained = _grown(gained, tidy(page.text[slice(*more.span("gained"))]))
            own = Row(row.start(), partial(_at_its_age, row, more))
            yield Block(name, at, previous_end, "en", _fields(row, more, lead, gained), row=own)


def _grown(gained: list[str], new: str) -> list[str]:
    """Abilities build up with age, but a better damage reduction takes the place of the last."""
    kept = (old for old in gained if not (old.lower().startswith("dr ") and re.search(r"\bdr \d", new.lower())))
    return [*kept, *(part.strip() for part in new.split(",") if part.strip(" -"))]


def _fields(row: re.Match[str], more: re.Match[str], lead: str, gained: list[str]) -> dict[str, str]:
    size, space, dice, _ = _SIZES[row["size"]]
    scores = re.findall(r"\d+", row["scores"])
    strength, subtypes = (int(scores[0]) - 10) // 2, re.findall(r"dragon ?(\([a-z, ]+\))", lead)
    attacks = (
        f"{weapon} {int(row['attack']) + penalty:+} melee ({each}{strength * halves // 2:+})"
        for (weapon, penalty, halves), each in zip(_WEAPONS, dice, strict=False)
    )
    rating = re.search(rf"challenge ratings?:(?:[^:]*?[;,])?\s*{row['age']} (\d+)", tidy(lead))
    special = {"breath weapon": True, "frightful presence": row["fear"] != "-", "crush": row["size"] in "hgc"}
    special |= {"tail sweep": row["size"] in "gc", "spells": more["level"] != "-"}
    return {
        "type": f"{size} Dragon {subtypes[-1] if subtypes else ''}",
        "hit dice": f"{row['dice']} ({row['hp']} hp)",
        **{
            key: more[group] for key, group in (("initiative", "initiative"), ("speed", "speed"), ("armor class", "ac"))
        },
        "base attack": row["base"],
        "full attack": " and ".join(attacks),
        "space": space,
        "special attacks": ", ".join(name for name, has in special.items() if has),
        "special qualities": ", ".join([_OF_ALL, *gained, *[f"spell resistance {more['sr']}"] * (more["sr"] != "-")]),
        "saves": f"Fort {row['fort']}, Ref {row['ref']}, Will {row['will']}",
        "abilities": ", ".join(map(" ".join, zip(("Str", "Dex", "Con", "Int", "Wis", "Cha"), scores, strict=True))),
        "challenge rating": rating[1] if rating else "",
    }


def _at_its_age(row: re.Match[str], more: re.Match[str], block: Block) -> list[Paragraph]:
    """The paragraphs of a dragon's kind, with the figures of its age and size written in."""
    age, line, level = _AGES.index(row["age"]) + 1, _SIZES[row["size"]][3], more["level"].rstrip("stndrh")
    dice, dc, fear = row.group("breath", "dc", "fear")
    fitted = [
        Paragraph(
            "frightful presence",
            "ex",
            f"{30 * age} ft., Will DC {fear}; fewer HD; panicked with 4 or less HD, else shaken for 4d6 rounds.",
        )
    ]
    for paragraph in block.paragraphs:
        text = plain(paragraph.text, "en")
        if paragraph.name.lower() == "breath weapon" and (
            shapes := re.findall(r"a (line|cone) of ([^.,]+?)(?= and a|[.,])", text)
        ):
            (shape, stuff), *others = shapes
            feet = line // (2 if shape == "cone" else 1)
            said = f"{feet}-foot {shape}, once every 1d4 rounds, damage {dice} {stuff}, Reflex DC {dc} half."
            fitted.append(Paragraph("breath weapon", "su", said))
            for shape, stuff in others:
                saving = re.sub(
                    r"(\d+d\d+) rounds plus 1 round per age category", rf"\1+{age} rounds", text.partition(". ")[2]
                )
                saving = re.sub(r"1 point of (\w+) damage per age category", rf"{age} points of \1 damage", saving)
                feet = line // (2 if shape == "cone" else 1)
                fitted.append(Paragraph("second breath", "su", f"{feet}-foot {shape} of {stuff}, DC {dc}. {saving}"))
                block.fields["special attacks"] += ", second breath"
        elif "spell-like" in paragraph.name.lower() and not paragraph.borrowed:
            too_young = rf"[a-z' /]+\((?:{'|'.join(_AGES[age:]) or '$^'})(?: or older)?[;)][^,;]*"
            caster = max(age, int(level) if level != "-" else 0)
            fitted.append(
                Paragraph("spell-like abilities", "sp", f"{re.sub(too_young, '', text)} Caster level {caster}.")
            )
            block.fields["special attacks"] += ", spell-like abilities"
        elif not paragraph.borrowed:
            fitted.append(paragraph)
    return fitted
