"""How a creature looks before it is in any fight."""

from ...components.creature import Creature
from ...formats.scenarios import Entrant
from ...systems.space import side_for
from ..board import Token
from ..widgets import emblem_name


def token_of(creature: Creature, *, foe: bool) -> Token:
    art = emblem_name(creature.art, creature.species, creature.name, creature_type=creature.creature_type)
    return Token(art, space=side_for(creature), foe=foe)


def placed_token(entrant: Entrant, *, foe: bool) -> Token:
    token = token_of(entrant.creature, foe=foe)
    return Token(token.art, (entrant.at[0], entrant.at[1]), token.space, foe)
