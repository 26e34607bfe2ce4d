"""How a creature looks and is summed up before it is in any fight."""

from pygame import Rect, Surface

from ...components.creature import Creature
from ...formats.scenarios import Entrant
from ...systems.space import side_for
from ..board import Token
from ..widgets import draw_box, emblem_name
from ..widgets.palette import GOLD, GROUND, LINE, PANEL, RAISED, mix


def token_of(creature: Creature, *, foe: bool) -> Token:
    art = emblem_name(creature.art, creature.species, creature.name, creature_type=creature.creature_type)
    return Token(art, space=side_for(creature), foe=foe)


def placed_token(entrant: Entrant, *, foe: bool) -> Token:
    token = token_of(entrant.creature, foe=foe)
    return Token(token.art, (entrant.at[0], entrant.at[1]), token.space, foe)


def draw_row_plate(surface: Surface, rect: Rect, *, chosen: bool, hover: bool) -> None:
    """Behind a row of a list. The chosen one has a frame as well as a colour."""
    if chosen:
        draw_box(surface, rect, mix(GROUND, GOLD, 0.28), GOLD, foot=mix(GROUND, GOLD, 0.13), thickness=2)
    elif hover:
        draw_box(surface, rect, RAISED, mix(PANEL, LINE, 0.8))
