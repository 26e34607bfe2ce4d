"""Stat blocks of our own invention, in each layout that people have them in."""

import html
import textwrap

from stonegaze import import_text

NAME, KIND = "Marsh Lurker", "Large Magical Beast (Aquatic, Evil)"
ROWS = {
    "Hit Dice": "6d10+18 (51 hp)",
    "Initiative": "+6",
    "Speed": "30 ft. (6 squares), swim 40 ft., fly 60 ft. (poor)",
    "Armor Class": "19 (–1 size, +2 Dex, +6 natural, +2 deflection), touch 13, flat-footed 17",
    "Base Attack/Grapple": "+6/+14",
    "Attack": "Bite +10 melee (1d8+4/19–20 plus poison) or spit +7 ranged touch (2d6 acid)",
    "Full Attack": "Bite +10 melee (1d8+4/19–20 plus poison) and 2 claws +4 melee (1d4+2 plus 1d6 cold); "
    "or spit +7 ranged touch (2d6 acid)",
    "Space/Reach": "10 ft./5 ft. (10 ft. with bite)",
    "Special Attacks": "Breath weapon, numbing gaze, poison, spell-like abilities, wallow",
    "Special Qualities": "Damage reduction 5/silver or good, darkvision 60 ft., immunity to acid, sleep, and fear, "
    "regeneration 3, resistance to cold 10 and fire 5, spell resistance 14, vulnerability to electricity",
    "Saves": "Fort +8, Ref +7, Will +5",
    "Abilities": "Str 18, Dex 15, Con 17, Int —, Wis 12, Cha 14",
    "Skills": "Hide +5*, Listen +4, Use Rope +1",
    "Feats": "Improved Initiative, Iron Will, Weapon Focus (bite), Wingover",
    "Environment": "Warm marshes",
    "Challenge Rating": "7",
    "Alignment": "Always neutral evil",
}
PARAGRAPHS = {
    "Breath Weapon (Su)": "30-foot cone, once every 1d6 rounds, damage 4d6 cold, Reflex DC 16 half.",
    "Numbing Gaze (Su)": "Paralysis for 1d4 rounds, range 20 feet, Will DC 17 negates.",
    "Poison (Ex)": "Injury, Fortitude DC 18, initial damage 1d4 Str, secondary damage 2d4 Con.",
    "Spell-Like Abilities": "At will—fog cloud, speak with frogs; 2/day—hold person (DC 15). Caster level 5th.",
    "Wallow (Ex)": "It sinks into mud without a trace.",
    "Regeneration (Ex)": "Fire and silver weapons deal normal damage to it.",
}
FIGURES = {
    "name": NAME,
    "size": "Large",
    "type": "Magical Beast",
    "subtypes": ["Aquatic", "Evil"],
    "cr": "7",
    "hp": 51,
    "initiative": 6,
    "ac": 19,
    "touch": 13,
    "flat_footed": 17,
    "saves": {"fort": 8, "ref": 7, "will": 5},
    "abilities": {"str": 18, "dex": 15, "con": 17, "int": None, "wis": 12, "cha": 14},
    "speed_ft": {"land": 30, "fly": 60, "swim": 40},
    "maneuverability": "poor",
    "space_ft": 10,
    "reach_ft": 5,
    "damage_reduction": [{"amount": 5, "bypass": "silver or good"}],
    "spell_resistance": 14,
    "resistances": {"cold": 10, "fire": 5},
    "immunities": ["acid", "fear", "sleep"],
    "vulnerabilities": ["electricity"],
    "senses": {"darkvision": 60},
    "regeneration": 3,
    "skills": {"hide": 5, "listen": 4},
}


def as_lines(form, rows):
    return "\n".join(form.format(*row) for row in rows.items())


def plain(rows=ROWS, paragraphs=PARAGRAPHS, name=NAME, kind=KIND):
    return f"{name}\n{kind}\n{as_lines('{}: {}', rows)}\n\nCombat\n{as_lines('{}: {}', paragraphs)}\n"


def _html_table():
    cells = "".join(f"<tr><th>{label}:</th>\n<td>{html.escape(value)}</td></tr>" for label, value in ROWS.items())
    return f"<table><tr><td></td><td>{KIND}</td></tr>{cells}</table>"


_BOLD_PROSE = as_lines("**{}:** {}\n", PARAGRAPHS)
RUN_IN = (
    f"{NAME} (2): CR 7; {KIND}; HD 6d10+18; hp 51, 48; Init +6; Spd 30 ft., swim 40 ft., fly 60 ft. (poor); "
    f"AC {ROWS['Armor Class']}; Base Atk +6; Grp +14; "
    "Atk +10 melee (1d8+4/19–20 plus poison, bite) or +7 ranged touch (2d6 acid, spit); "
    "Full Atk +10 melee (1d8+4/19–20 plus poison, bite) and +4 melee (1d4+2 plus 1d6 cold, 2 claws); "
    f"or +7 ranged touch (2d6 acid, spit); Space/Reach {ROWS['Space/Reach']}; SA {ROWS['Special Attacks']}; "
    f"SQ {ROWS['Special Qualities']}; AL NE; SV {ROWS['Saves']}; {ROWS['Abilities']}.\n"
    f"Skills and Feats: {ROWS['Skills']}; {ROWS['Feats']}.\n{as_lines('{}: {}', PARAGRAPHS)}\n"
)
LAYOUTS = {
    "plain text": plain(),
    "from a browser": f"{NAME}\nSize/Type:\t{KIND}\n"
    + as_lines("{}:\t{}", ROWS)
    + f"\n{as_lines('{}: {}', PARAGRAPHS)}",
    "from a PDF": "\n".join(textwrap.fill(line, 34) for line in plain().split("\n")).replace(NAME, NAME.upper()),
    "HTML": f"<html><head><title>Beasts</title></head><body><h1>Beasts</h1><h2>{NAME}</h2>{_html_table()}"
    f"<h3>Combat</h3>{as_lines('<p><b>{}:</b> {}</p>', PARAGRAPHS)}</body></html>",
    "Markdown with an HTML table": f"# Beasts\n\n## {NAME}\n\n{_html_table()}\n\n### Combat\n\n{_BOLD_PROSE}",
    "Markdown with a pipe table": f"## {NAME}\n\n| | {KIND} |\n|---|:--|\n"
    f"{as_lines('| **{}** | {} |', ROWS)}\n\n{_BOLD_PROSE}",
    "Markdown with bold labels": f"## [{NAME}](#lurker)\n\n_{KIND}_\n\n"
    f"{as_lines('- **{}**: {}  ', ROWS)}\n\n{_BOLD_PROSE}",
    "one paragraph": f"The cave is dark. Two things stir in it.\n\n{RUN_IN}",
    "one paragraph, wrapped": "\n".join(textwrap.fill(line, 48) for line in RUN_IN.split("\n")),
}

FRENCH_ROWS = {
    "Dés de vie": "6d10+18 (51 pv)",
    "Initiative": "+6",
    "Vitesse de déplacement": "9 m (6 cases), nage 12 m, vol 18 m (médiocre)",
    "Classe d’armure": "19 (–1 taille, +2 Dex, +6 naturelle, +2 parade), contact 13, pris au dépourvu 17",
    "Attaque de base/lutte": "+6/+14",
    "Attaque": "morsure (+10 corps à corps, 1d8+4/19–20 plus venin) ; ou crachat (+7 contact à distance, 2d6 d’acide)",
    "Attaque à outrance": "morsure (+10 corps à corps, 1d8+4/19–20 plus venin) et 2 griffes (+4 corps à corps, "
    "1d4+2 plus 1d6 de froid) ; ou crachat (+7 contact à distance, 2d6 d’acide)",
    "Espace occupé/allonge": "3 m/1,50 m (3 m avec la morsure)",
    "Attaques spéciales": "pouvoirs magiques, regard engourdissant, souffle, vautrement, venin",
    "Particularités": "immunité contre l’acide, le sommeil et la terreur, réduction des dégâts (5/argent ou Bien), "
    "régénération (3), résistance à la magie (14), résistance au froid (10) et au feu (5), "
    "vision dans le noir (18 m), vulnérabilité à l’électricité",
    "Jets de sauvegarde": "Réf +7, Vig +8, Vol +5",
    "Caractéristiques": "For 18, Dex 15, Con 17, Int —, Sag 12, Cha 14",
    "Compétences": "Discrétion +5, Maîtrise des cordes +1, Perception auditive +4",
    "Dons": "Arme de prédilection (morsure), Science de l’initiative, Virage sur l’aile, Volonté de fer",
    "Facteur de puissance": "7",
}
FRENCH_KIND = "Créature magique (aquatique, Mal) de taille G"
FRENCH_PARAGRAPHS = {
    "Souffle (Sur)": "Cône de 9 mètres, une fois tous les 1d6 rounds, 4d6 points de dégâts de froid, "
    "jet de Réflexes (DD 16) pour demi-dégâts.",
    "Regard engourdissant (Sur)": "Paralysie pendant 1d4 rounds, portée 6 mètres, jet de Volonté DD 17 pour annuler.",
    "Venin (Ext)": "Blessure, jet de Vigueur (DD 18) ; effet initial : affaiblissement temporaire de 1d4 points de "
    "Force ; effet secondaire : affaiblissement temporaire de 2d4 points de Constitution.",
    "Pouvoirs magiques": "À volonté : nappe de brouillard ; 2/jour : immobilisation de personne (DD 15). "
    "Niveau 5 de lanceur de sorts.",
    "Régénération (Ext)": "Le feu et les armes en argent lui infligent des dégâts normaux.",
}
_FRENCH = f"{NAME}\n{FRENCH_KIND}\n{as_lines('{} : {}', FRENCH_ROWS)}\nCombat\n{as_lines('{}. {}', FRENCH_PARAGRAPHS)}"
FRENCH_LAYOUTS = {
    "in metres": _FRENCH,
    "in cases": _FRENCH.replace("9 m (6 cases), nage 12 m, vol 18 m", "6 cases, nage 8 cases, vol 12 cases")
    .replace("3 m/1,50 m (3 m", "2 cases/1 case (2 cases")
    .replace("(18 m)", "(12 cases)"),
    "wrapped anywhere": "\n".join(
        textwrap.fill(line, 20, break_long_words=False) for line in _FRENCH.split("\n")
    ).replace(FRENCH_KIND.split(" (")[0] + "\n", FRENCH_KIND.split(" (")[0] + " "),
    "DokuWiki": f"====== {NAME} ======\n//[[type:bete|{FRENCH_KIND}]]//\\\\\n{as_lines('^ {} : | {} |', FRENCH_ROWS)}\n"
    f"===== Combat =====\n{as_lines('**{}.** {}', FRENCH_PARAGRAPHS)}".replace(
        "Discrétion", "[[competence:x|Discrétion]]"
    ),
    "MediaWiki": f"== {NAME} ==\n''{FRENCH_KIND}''<br>\n"
    + as_lines("'''{} :''' {}<br>", FRENCH_ROWS)
    + "\n=== Combat ===\n"
    + as_lines("'''{}.''' {}", FRENCH_PARAGRAPHS),
}


def only_creature(text):
    found = import_text(text)
    assert found.faults == ()
    (imported,) = found.creatures
    return imported
