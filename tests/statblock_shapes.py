"""The creature of `statblocks`, in the shapes that forums, wikis, later books and character tools give it."""

import csv
import io
import re

from statblocks import (
    FRENCH_KIND,
    FRENCH_PARAGRAPHS,
    FRENCH_ROWS,
    KIND,
    NAME,
    PARAGRAPHS,
    ROWS,
    RUN_IN,
    as_lines,
    plain,
)


def _relabelled(labels):
    return {labels.get(label, label): value for label, value in ROWS.items()}


def _csv(rows):
    csv.writer(file := io.StringIO()).writerows(rows)
    return file.getvalue()


_PROSE = as_lines("{}: {}", PARAGRAPHS)
_SHORT = {
    "Hit Dice": "HD", "Initiative": "Init", "Speed": "Spd", "Armor Class": "AC", "Base Attack/Grapple": "BAB/Grp",
    "Attack": "Atk", "Full Attack": "Full Atk", "Special Attacks": "SA", "Special Qualities": "SQ",
    "Challenge Rating": "CR",
}  # fmt: skip
_SHORT_IN_FRENCH = {
    "Dés de vie": "DV", "Initiative": "Init", "Vitesse de déplacement": "VD", "Classe d’armure": "CA",
    "Attaque de base/lutte": "BBA/Lutte", "Jets de sauvegarde": "JS", "Facteur de puissance": "FP",
}  # fmt: skip
_LEADING_LABELS = "Init|AC|hp|Fort|Speed|Melee|Ranged|Abilities|Feats|Skills"
_SCORES = (
    "| STR | DEX | CON | INT | WIS | CHA |\n|:-:|:-:|:-:|:-:|:-:|:-:|\n|18 (+4)|15 (+2)|17 (+3)|—|12 (+1)|14 (+2)|"
)
SECTIONED = f"""{NAME.upper()} CR 7
Always NE Large magical beast (aquatic, evil)
Init +6; Senses darkvision 60 ft.; Listen +4
Languages none
AC 19, touch 13, flat-footed 17
(–1 size, +2 Dex, +6 natural, +2 deflection)
hp 51 (6 HD); regeneration 3; DR 5/silver or good
Immune acid, sleep, fear
Resist cold 10, fire 5; SR 14
Fort +8, Ref +7, Will +5
Weakness vulnerability to electricity
Speed 30 ft. (6 squares), swim 40 ft., fly 60 ft. (poor)
Melee bite +10 (1d8+4/19–20 plus poison) and
2 claws +4 each (1d4+2 plus 1d6 cold)
Ranged spit +7 touch (2d6 acid)
Space 10 ft.; Reach 5 ft. (10 ft. with bite)
Base Atk +6; Grp +14
Atk Options poison
Special Actions breath weapon, numbing gaze, wallow
Spell-Like Abilities (CL 5th):
At will—fog cloud, speak with frogs
2/day—hold person (DC 15)
Abilities Str 18, Dex 15, Con 17, Int —, Wis 12, Cha 14
Feats {ROWS["Feats"]}
Skills {ROWS["Skills"]}
{as_lines("{} {}", {name: text for name, text in PARAGRAPHS.items() if "(" in name})}
"""
_FR = FRENCH_ROWS
SHAPES = {
    "by section, as in later books": SECTIONED,
    "by section, in bold with rules": "## "
    + re.sub(rf"\n({_LEADING_LABELS}) ", r"\n\n---\n**\1:** ", SECTIONED).replace(
        " CR 7", " (CR 7)"
    ),
    "BBCode": f"[size=4][b]{NAME}[/b][/size]\n[i]{KIND}[/i]\n{as_lines('[B]{}:[/B] [color=#333]{}[/color]', ROWS)}\n"
    + as_lines("[b]{}[/b]: {}", PARAGRAPHS),
    "a wiki table, a cell to a line": f'== {NAME} ==\n{{| class="monster"\n|-\n! Size/Type:\n| {KIND}\n'
    + as_lines('|- class="odd"\n! style="text-align: left" | [[Rules:{0}|{0}]]:\n| colspan="2" | {1}', ROWS)
    + f"\n|}}\n{_PROSE}",
    "a definition list": f"<h2>{NAME}</h2><p>{KIND}</p><dl>{as_lines('<dt>{}</dt><dd>{}</dd>', ROWS)}</dl>"
    + as_lines("<p>{}: {}</p>", PARAGRAPHS),
    "labels on lines of their own": f"{NAME}\n{KIND}\n" + as_lines("{}\n{}", ROWS) + f"\n{_PROSE}",
    "a quoted block with no colons": f"> ## {NAME}\n> *{KIND}*\n> ___\n{as_lines('> - **{}** {}', ROWS)}\n>\n"
    + as_lines("> ***{}.*** {}", PARAGRAPHS),
    "scores as a table": plain(ROWS | {"Abilities": f"\n\n{_SCORES}\n"}),
    "unlabelled scores and saves": plain().replace("Saves: ", "").replace(f"Abilities: {ROWS['Abilities']}", _SCORES),
    "short labels": plain(_relabelled(_SHORT)),
    "a field for everything": f"Name: {NAME}\nSize: Large\nType: Magical Beast\nSubtypes: Aquatic, Evil\n"
    + as_lines("{}: {}", ROWS)
    .replace("Base Attack/Grapple: +6/+14", "Base Attack Bonus: +6\nGrapple: +14")
    .replace(" (51 hp)", "\nHit Points: 51")
    .replace("Space/Reach: 10 ft./", "Space: 10 ft.\nReach: ")
    .replace("Saves: Fort +8, Ref +7, Will +5", "Saves: Fortitude: +8 Reflex: +7 Will: +5")
    + f"\n{_PROSE}",
    "the rating first, and bare hit points": plain(
        {"Challenge Rating": "7"} | ROWS | {"Hit Dice": "6d10 + 18 (51)"}, name=f"{NAME} (CR 7)"
    ),
    "Markdown notes, with a heading to each ability": f"---\ntags: [beast]\n---\n{NAME}\n====\n*{KIND}*\n\n"
    + as_lines("**{}** {}", ROWS)
    + "\n"
    + as_lines("#### {}\n{}", PARAGRAPHS)
    .replace("At will—", "- At will: ")
    .replace("; 2/day—", "\n- 2/day: ")
    .replace("(DC 15). ", "(DC 15)\n"),
    "hyphenated across a page break": plain()
    .replace("darkvision", "dark-\nvision")
    .replace("flat-footed", "flat-\nfooted")
    .replace("Spell-Like", "Spell-\nlike")
    .replace("plus poison", "plus poi-\nson")
    .replace("resistance to cold", "resis-\n\n47\nCHAPTER 2: MONSTERS\ntance to cold"),
    "a wiki template": f"{{{{Monster\n|name={NAME}\n|type={KIND}\n{as_lines('| {} = {}', ROWS)}\n}}}}\n{_PROSE}",
    "a spreadsheet, a creature to a row": _csv(
        [("Notes", "Name", *ROWS, "Type"), (_PROSE, NAME, *(ROWS | {"Challenge Rating": "7.0"}).values(), KIND)]
    ),
    "defences on lines of their own": plain(
        {label: value.replace(", spell resistance 14", "") for label, value in ROWS.items()}
        | {"Saves": f"{ROWS['Saves']}\nSR: 14", "Senses": "darkvision 60 ft."},
        kind=f"NE {KIND}",
    ).replace("good, darkvision 60 ft.,", "good,"),
    "by section, hit points first": re.sub(r"(CR 7\n)((?s:.*))(hp 51.*\n)", r"\1\3\2", SECTIONED),
    "one paragraph, with one line of attacks": re.sub("Atk .10.*?Full Atk", "Atk/Full Atk", RUN_IN).replace(
        " (2):", ", male lurker Ftr1:"
    ),
    "short labels, in French": f"{NAME}\n{FRENCH_KIND}\n"
    + as_lines("{} : {}", {_SHORT_IN_FRENCH.get(label, label): value for label, value in _FR.items()})
    + f"\n{as_lines('{}. {}', FRENCH_PARAGRAPHS)}".replace("1d4 points de Force", "1d4 For"),
    "in metres": plain().replace("30 ft. (6 squares), swim 40 ft., fly 60 ft.", "9m, swim 12m, fly 18m"),
    "a spreadsheet": _csv([("Name", NAME), ("Size/Type", KIND), *ROWS.items()]) + _PROSE,
    "a character tool's paragraph": RUN_IN.replace(f"{NAME} (2):", f"{NAME}:")
    .replace("hp 51, 48", "hp: 51")
    .replace("HD 6d10+18", "HD 6d10+18 (Magical Beast)")
    .replace("Spd 30 ft., swim 40 ft., fly 60 ft.", "Spd Walk 30', Swim 40', Fly 60'")
    .replace(", touch 13, flat-footed 17", " (flatfooted 17, touch 13)")
    .replace("Base Atk +6; Grp +14", "BAB/Grapple +6/+14"),
    "one paragraph, in French": f"{NAME} : FP 7 ; {FRENCH_KIND} ; DV 6d10+18 ; 51 pv ; Init +6 ; "
    f"VD {_FR['Vitesse de déplacement']} ; CA {_FR['Classe d’armure']} ; BBA +6 ; Lutte +14 ; Att {_FR['Attaque']} ; "
    f"Out {_FR['Attaque à outrance']} ; Esp/all {_FR['Espace occupé/allonge']} ; AS {_FR['Attaques spéciales']} ; "
    f"Part {_FR['Particularités']} ; AL NM ; JS {_FR['Jets de sauvegarde']} ; {_FR['Caractéristiques']}.\n"
    f"Compétences et dons : {_FR['Compétences']} ; {_FR['Dons']}.\n{as_lines('{}. {}', FRENCH_PARAGRAPHS)}",
}  # fmt: skip
