"""The English and French words by which legends, layers and options name what is on a map."""

import re
import unicodedata
from difflib import get_close_matches
from functools import lru_cache

from ...engine.geometry.features import CELL_FLAGS
from ...errors import InvalidValueError
from .. import messages

FLOOR, WALL, DOOR = ".#+"
OPEN_DOOR, LIGHT = "/*"  # meanings that are no symbol of a grid

# Where a name has words of several kinds, the earlier wins: a glass door is a door, and a wall torch is a light.
_WORDS = {
    LIGHT: "light lamp lantern torch brazier sconce candle campfire lumiere lampe lanterne torche brasero bougie",
    DOOR: "door gate porte portail",
    "p": "portcullis bars grate fence herse grille barreaux cloture",
    "g": "glass window verre vitre fenetre",
    "F": "force",
    "o": "opening slit meurtriere ouverture",
    "f": "fog mist smoke brouillard brume fumee",
    WALL: "wall collision collider collide collidable solid blocking blocked blocker obstacle impassable unreachable "
    "rock granite vein pillar column statue tree cliff "
    "mur muraille paroi solide bloquant bloque infranchissable inaccessible roc roche rocher pilier colonne arbre "
    "falaise",
    "c": "chasm pit abyss lava gouffre fosse abime lave",
    "w": "water river lake pool pond sea eau riviere lac bassin etang mer",
    "~": "difficult rubble debris swamp bush undergrowth difficile gravats decombres eboulis marais buisson",
    "s": "soft mud snow boue neige",
    "^": "plate trap plaque piege",
    FLOOR: "floor ground bridge path road walkable passable sol plancher pont chemin route praticable",
}
# What a legend may list that leaves its square free.
_CONTENTS = (
    "empty open room corridor passage arch archway doorway grass sand dirt stair staircase upstair downstair ladder "
    "trapdoor entrance exit start player hero party monster enemy creature npc boss treasure gold object item chest "
    "key armor armour weapon ring amulet potion scroll staff rod wand food altar table chair bed throne fountain "
    "vide libre salle couloir arche herbe sable terre escalier echelle trappe entree sortie depart joueur heros "
    "monstre ennemi pnj tresor objet coffre cle armure arme anneau parchemin autel chaise lit trone fontaine"
)
_BEYOND = "outside void nothing dehors exterieur neant"
# A layer of wall shadows or a door trigger is neither wall nor door.
_NOT_THE_THING = (
    "no non not pas sans shadow decor deco decoration decal detail overlay trigger spawn switch key lever sound "
    "ombre declencheur levier cle"
)
_AND = re.compile(r"[&+/,]|\b(?:and|et)\b", re.IGNORECASE)
_DETAIL = re.compile(r"[,;(]|\s(?:or|over|on|in|with|ou|sur|dans|avec)\s", re.IGNORECASE)
_NAMES = (
    "floor", "wall", "door", "open door", "glass", "portcullis", "force", "opening", "fog", "difficult", "water",
    "soft", "chasm", "plate", "light",
)  # fmt: skip


def _forms(text: str) -> frozenset[str]:
    return frozenset(word + ending for word in text.split() for ending in ("", "s", "es", "x", "e"))


_KINDS = {meaning: _forms(text) for meaning, text in _WORDS.items()}
_FREE, _SOLID, _VETO, _OPEN = map(_forms, (_CONTENTS, _BEYOND, _NOT_THE_THING, "open opened ouvert"))


def words(name: str) -> list[str]:
    """The words of a name, without case or accents: "MursExtérieurs_2" has "murs" and "exterieurs"."""
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", plain)]


def folded(name: str) -> str:
    """A name as it is compared: without case, accents, or kinds of space and punctuation."""
    return " ".join(re.findall(r"\w+", messages.folded(name)))


@lru_cache(maxsize=4096)
def named(name: str) -> str | None:
    """What the name of a layer, class or object says that it is, if anything."""
    if _VETO.intersection(words(name)):
        return None
    kinds = {_kind(words(part)) for part in _AND.split(name.replace("_", " "))} - {None}
    if len(kinds) > 1:  # "Walls and doors" all block, but nothing can be said of "Floor and walls"
        return WALL if WALL in kinds and FLOOR not in kinds else None
    return kinds.pop() if kinds else None


def described(description: str) -> str | None:
    """What a legend's description stands for. Its first words say it; what follows is detail."""
    first = words(_DETAIL.split(description, maxsplit=1)[0])[:3]
    if meaning := _kind(first):
        return FLOOR if meaning == WALL and first[-1] in ("floor", "ground") else meaning  # as in "rock floor"
    if _SOLID.intersection(first):
        return WALL
    return FLOOR if _FREE.intersection(words(description)) else None


def chosen(text: object) -> str:
    """The meaning that an option names, by a word or by one of our symbols. Raises `InvalidValueError`."""
    if isinstance(text, str) and (meaning := text if text in CELL_FLAGS else described(text)):
        return meaning
    close = get_close_matches(str(text).lower(), _NAMES, 1)
    hint = f"did you mean {close[0]!r}?" if close else f"use {', '.join(_NAMES)}"
    raise InvalidValueError(f"{text!r} is not a kind of square; {hint}")


def _kind(found: list[str]) -> str | None:
    if found[:1] == ["light"] and (qualified := _kind(found[1:4])) in ("~", "f"):  # as in "light rubble"
        return qualified
    meaning = next((meaning for meaning, known in _KINDS.items() if not known.isdisjoint(found)), None)
    return OPEN_DOOR if meaning == DOOR and _OPEN.intersection(found) else meaning
