"""The top of the field: whose turn it is, what a click would do, and the switches of the order being given."""

from functools import partial

from pygame import Rect, Surface

from ..game import menus, spellbook
from ..game.orders import Orders
from ..widgets import Button, Color, Style, clipped, draw_box, draw_chip, draw_icon, render_text
from ..widgets.controls import Controls
from ..widgets.palette import FOE, GAZE, GOLD, GROUND, SPELL, TEXT, mix
from .looks import color_of


def draw_banner(surface: Surface, room: Rect, orders: Orders, controls: Controls) -> None:
    x, y = room.left + 4, room.top + 6
    with clipped(surface, room):
        for text, color, icon in _chips(orders):
            if x > room.left + 4 and x + render_text(text, Style(13, TEXT, "semibold")).get_width() + 34 > room.right:
                x, y = room.left + 4, y + 26
            x = draw_chip(surface, text, (x, y), color, icon=icon).right + 6
    if orders.match.hero is not None:
        y += 26 + 32 * _draw_switches(surface, room.left + 4, y + 26, orders, controls)
        for place, tactic in enumerate(menus.tactics_in_force(orders)):
            draw_chip(surface, tactic, (room.left + 4, y + 26 * place), GOLD, icon="flag")


def draw_refusal(surface: Surface, field: Rect, refusal: str) -> None:
    words = render_text(refusal, Style(14, mix(FOE, TEXT, 0.35), "semibold"), min(field.width - 80, 620), 3)
    box = words.get_rect().inflate(40, 8).move_to(midbottom=(field.centerx, field.bottom - 6))
    draw_box(surface, box, mix(GROUND, FOE, 0.08), FOE)
    draw_icon(surface, "warn", (box.left + 16, box.centery), 15, FOE)
    surface.blit(words, (box.left + 30, box.top + 4))


def _chips(orders: Orders) -> list[tuple[str, Color, str]]:
    match, say, playback = orders.match, orders.words, orders.match.playback
    figure = playback.figures.get(playback.acting or 0)
    if magic := orders.magic:
        aim = say(f"aim.{magic.way}", count=len(orders.picked), most=magic.most)
        return [(spellbook.choices_made(say, magic), SPELL, spellbook.icon_of(magic.spell)), (aim, TEXT, "")]
    if figure is None or match.outcome:
        return []
    chips = [(say("hint.turn", creature=say.label(figure.name)), color_of(figure, match.side), "")]
    if figure.side == match.side and playback.driven_by and not match.waiting:
        icon = "frightened" if playback.driven_by == "fear" else "confused"
        chips.append((say(f"hint.{playback.driven_by}", creature=say.label(figure.name)), GAZE, icon))
    elif match.hero is not None:
        spent = orders.mode == "obvious" and not {"move", "standard"} & match.scene.view.actions_left
        hints = {"held": orders.held, "waypoint": orders.gathering, "spent": spent, "grope-again": orders.felt}
        chips.append((say(f"hint.{next((hint for hint, fits in hints.items() if fits), orders.mode)}"), TEXT, ""))
    return chips


def _draw_switches(surface: Surface, x: int, y: int, orders: Orders, controls: Controls) -> bool:
    """Returns whether there are any."""
    say, magic = orders.words, orders.magic
    if not orders.is_aiming:
        return False
    switches = [("cancel", say("tool.cancel"), "escape", orders.reset, False)]
    if magic and (magic.has_a_hot_side or magic.has_two_lanes):
        turned = magic.action.left_hand
        label = say("tool.lane" if magic.has_two_lanes else "aim.hot-near" if turned else "aim.hot-far")
        switches.append(("turn-wall", label, "t", orders.turn_wall, turned))
    if magic and magic.issues_from_its_caster and orders.match.scene.figures[orders.hero].space > 1:
        switches.append(("origin", say("tool.origin"), "o", orders.shift_origin, magic.action.origin is not None))
    if magic and magic.way in ("missiles", "targets"):
        gather = partial(setattr, orders, "gathering", not orders.gathering)
        switches.append(("several", say("tool.several"), "t", gather, orders.gathering))
        switches += [("cast", say("tool.cast"), "y", orders.cast_on_picked, False)] * bool(orders.picked)
    for name, label, key, press, selected in switches:
        cap = say.get(f"key.{key}", key.upper())
        rect = Rect(x, y, render_text(label, Style(15, TEXT, "semibold")).get_width() + 36 + 6 * len(cap), 28)
        controls.button(surface, name, Button(rect, label, hotkey=cap, selected=selected), press, key)
        x = rect.right + 6
    return True
