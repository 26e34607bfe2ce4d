"""What each floor holds. Creatures and items go by their names in Stonegaze."""

from typing import NamedTuple

Color = tuple[int, int, int]


class Level(NamedTuple):
    name: str
    stone: Color
    monsters: tuple[str, ...]
    """One or two of these, picked at random, in most rooms."""
    guardian: str
    """In the last room."""
    loot: tuple[str, ...]


HERO = "delver"
_LIGHT, _MODERATE, _SERIOUS = (f"potion of cure {wounds} wounds" for wounds in ("light", "moderate", "serious"))
LEVELS = (
    Level(
        "The Cellars",
        (150, 125, 95),
        ("skeleton", "skeleton", "zombie", "medium viper", "duergar"),
        "wolf",
        (_LIGHT, _LIGHT, "warhammer", "wand of magic missile", "ring of protection +1", "scroll of sleep"),
    ),
    Level(
        "The Warrens",
        (105, 140, 105),
        ("wolf", "grimlock", "troglodyte", "zombie"),
        "ogre",
        (_MODERATE, _LIGHT, "+1 silver longsword", "breastplate", "potion of bull's strength", "scroll of web"),
    ),
    Level(
        "The Ossuary",
        (130, 130, 165),
        ("ghoul", "skeleton", "skeleton", "grimlock", "zombie"),
        "werewolf",
        (_MODERATE, _MODERATE, "+1 flaming longsword", "cloak of resistance +2", "scroll of fireball"),
    ),
    Level(
        "The Furnace",
        (170, 100, 80),
        ("hell hound", "duergar", "grimlock", "ogre"),
        "troll",
        (_SERIOUS, _MODERATE, "gauntlets of ogre power", "scroll of haste", "potion of lesser restoration"),
    ),
    Level(
        "The Gallery of Statues",
        (140, 160, 160),
        ("medium viper", "medium viper", "wight", "grimlock"),
        "medusa",
        (_SERIOUS, _MODERATE, "potion of blur", "scroll of fireball"),
    ),
)

LOOKS: dict[str, tuple[str, Color]] = {
    HERO: ("@", (255, 255, 255)),
    "duergar": ("h", (175, 175, 200)),
    "ghoul": ("G", (170, 205, 150)),
    "grimlock": ("g", (190, 180, 175)),
    "hell hound": ("d", (255, 110, 70)),
    "medium viper": ("S", (130, 225, 100)),
    "medusa": ("M", (240, 130, 200)),
    "ogre": ("O", (230, 175, 100)),
    "skeleton": ("s", (240, 235, 215)),
    "troglodyte": ("t", (195, 200, 95)),
    "troll": ("T", (100, 205, 130)),
    "werewolf": ("w", (225, 160, 110)),
    "wight": ("W", (160, 215, 235)),
    "wolf": ("d", (200, 195, 185)),
    "zombie": ("z", (160, 190, 130)),
}
_ITEM_LOOKS: dict[str, tuple[str, Color]] = {
    "potion": ("!", (255, 130, 190)),
    "scroll": ("?", (255, 235, 140)),
    "wand": ("/", (130, 230, 230)),
    "sword": (")", (150, 200, 255)),
    "hammer": (")", (150, 200, 255)),
    "ring": ("=", (255, 210, 90)),
}


def item_look(name: str) -> tuple[str, Color]:
    return next((look for word, look in _ITEM_LOOKS.items() if word in name), ("[", (150, 200, 255)))
