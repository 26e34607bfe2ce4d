"""How a figure of the view looks as a token."""

from functools import lru_cache

from ...components.words import Stance
from ...systems.antimagic import RULES as FIELD_RULES
from ...systems.views import Figure
from ..board import Badge, Token
from ..board.tokens import Guise, State
from ..game.clues import SENSE_ICONS, sense_of
from ..game.scene import Scene, is_absent
from ..game.statuses import GRAVE, HAMPERING, KNOWN, OF_THE_MIND, Status, statuses
from ..widgets import emblem_name
from ..widgets.palette import ALLY, FOE, GAZE, SPELL, TEXT, Color

_STATES: dict[str, State] = {"petrified": "petrified", "dead": "dead", "unconscious": "down"}
_COLORS = dict.fromkeys(GRAVE, FOE) | dict.fromkeys(OF_THE_MIND, GAZE) | dict.fromkeys(HAMPERING, SPELL)
_PLAIN_IN_THE_FALLEN = ("prone", "helpless", "flat-footed")
EYE_ICONS: dict[Stance, str] = {"open": "eye-open", "averted": "eye-averted", "shut": "eye-closed"}


def badge_of(status: Status) -> Badge:
    """The icon tells conditions apart. The colour only groups them."""
    return Badge(status.key if status.key in KNOWN else "warn", _COLORS.get(status.key, TEXT))


@lru_cache(maxsize=128)
def token_of(figure: Figure, scene: Scene) -> Token:
    if figure.hp is None or figure.max_hp is None:
        senses = dict.fromkeys(Badge(SENSE_ICONS[sense_of(rule)]) for rule in scene.located_by.get(figure.id, ()))
        return Token("", figure.at[:2], figure.space, True, state="unseen", badges=tuple(senses), height=figure.at[2])
    states = [state for condition, state in _STATES.items() if condition in figure.conditions]
    state: State = "absent" if is_absent(figure) else states[0] if states else "up"
    badges = [badge_of(status) for status in statuses(scene, figure)]
    guises: dict[Guise, bool] = {
        "incorporeal": "incorporeal" in figure.conditions,
        "gaseous": "gaseous" in figure.conditions,
        "hiding": figure.id in scene.hiding,
        "floured": figure.id in scene.floured,
    }
    badges += [Badge("hide")] * guises["hiding"] + [Badge("flour")] * guises["floured"]
    badges += _marks_of_magic(figure, scene)
    if state == "absent":
        badges = [badge for badge in badges if badge.icon == "winked-out"]
    elif state != "up":
        badges = [] if state == "dead" else [badge for badge in badges if badge.icon not in _PLAIN_IN_THE_FALLEN]
    elif figure.gazes or figure.eyes != "open":
        badges.insert(0, Badge(EYE_ICONS.get(figure.eyes, "eye-closed"), GAZE if figure.gazes else TEXT))
    return Token(
        _art_of(figure, scene),
        figure.at[:2],
        figure.space,
        foe=figure.side != scene.side,
        hp=(figure.hp, figure.max_hp),
        state=state,
        translucent="invisible" in figure.conditions or scene.is_in_the_ether(figure),
        badges=tuple(badges),
        guises=frozenset(guise for guise, worn in guises.items() if worn),
        height=figure.at[2],
        nonlethal=scene.sheets[figure.id]["nonlethal"] if figure.id in scene.sheets else 0,
    )


def _art_of(figure: Figure, scene: Scene) -> str:
    """Its own emblem or its form's, or else the one for that type of creature."""
    if form := scene.forms.get(figure.id):
        return emblem_name(figure.art, form.name, creature_type=form.creature_type)
    sheet = scene.sheets.get(figure.id)
    return emblem_name(figure.art, figure.name, creature_type=sheet["type"] if sheet else "")


def _marks_of_magic(figure: Figure, scene: Scene) -> list[Badge]:
    if (sheet := scene.sheets.get(figure.id)) is None:
        return []
    marks = {
        Badge("summoned"): any(effect["type"] == "summoned" for effect in sheet["effects"]),
        Badge("polymorphed"): figure.id in scene.forms,
        Badge("antimagic"): any(entry["by"] in FIELD_RULES for entry in sheet["suppressed"]),
    }
    return [badge for badge, borne in marks.items() if borne]


def color_of(figure: Figure, side: str) -> Color:
    return ALLY if figure.side == side else FOE
