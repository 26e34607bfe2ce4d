"""The closed vocabularies of the rules."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

Ability: TypeAlias = Literal["str", "dex", "con", "int", "wis", "cha"]
Save: TypeAlias = Literal["fort", "ref", "will"]
Size: TypeAlias = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
Alignment: TypeAlias = Literal["good", "evil", "lawful", "chaotic"]
Material: TypeAlias = Literal["steel", "wood", "silver", "cold iron", "adamantine"]
PhysicalDamage: TypeAlias = Literal["bludgeoning", "piercing", "slashing"]
Energy: TypeAlias = Literal["acid", "cold", "electricity", "fire", "sonic"]
DamageType: TypeAlias = Literal[PhysicalDamage, Energy, "force", "positive", "negative", "untyped"]
Stance: TypeAlias = Literal["open", "averted", "shut", "back-turned", "image-only"]
Awareness: TypeAlias = Literal["unaware", "presence", "direction", "located", "seen"]
CreatureType: TypeAlias = Literal[
    "aberration", "animal", "construct", "dragon", "elemental", "fey", "giant", "humanoid", "magical beast",
    "monstrous humanoid", "ooze", "outsider", "plant", "undead", "vermin",
]  # fmt: skip
BonusType: TypeAlias = Literal[
    "untyped", "alchemical", "armor", "circumstance", "competence", "deflection", "dodge", "enhancement", "inherent",
    "insight", "luck", "morale", "natural armor", "profane", "racial", "resistance", "sacred", "shield", "size",
]  # fmt: skip
Skill: TypeAlias = Literal[
    "balance", "bluff", "climb", "concentration", "craft", "diplomacy", "disable device", "disguise", "escape artist",
    "heal", "hide", "intimidate", "jump", "knowledge", "listen", "move silently", "open lock", "ride", "search",
    "sense motive", "spellcraft", "spot", "survival", "swim", "tumble", "use magic device",
]  # fmt: skip
Statistic: TypeAlias = Literal[
    Ability, Save, Skill, "attack", "damage", "ac", "saves", "checks", "initiative", "hp", "speed", "grapple"
]
"""What a modifier can change. "saves" is all three, and "checks" every skill and ability check."""
DiceText: TypeAlias = Annotated[str, Meta(min_length=1, max_length=200)]
"""Such as "2d6+3", "d8" or "4"."""
