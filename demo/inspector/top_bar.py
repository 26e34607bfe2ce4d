"""The title, whose eyes the board is seen through, and the ways in and out."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from ...formats.messages import LANGUAGES
from ..board import draw_portrait
from ..game.words import Words
from ..widgets import DETAIL, TITLE, Button, Style, draw_box, draw_icon, draw_text, render_text
from ..widgets.palette import GOLD, GROUND, LINE, PANEL, SECONDARY, SPELL, TEXT, mix
from .desk import Desk
from .exports import ask_what
from .opening import ask_for_a_file

_LABEL = Style(15, TEXT, "semibold")
_DISC = 42  # the width of a chip with no name


def draw_top_bar(surface: Surface, desk: Desk, leave: Callable[[], object], way_out: str) -> None:
    study = desk.study
    draw_icon(surface, "logo", (36, 34), 46, GOLD)
    draw_text(surface, "Stonegaze", (66, 8), TITLE._replace(size=23))
    style = DETAIL if study.run.kind == "fight" else DETAIL._replace(color=SPELL)
    draw_text(surface, desk.say(f"run.{study.run.kind}"), (66, 38), style, width=150, lines=1)
    other = next(lang for lang in LANGUAGES if lang != desk.lang)

    def switch_language() -> None:
        desk.words = Words(other)

    buttons: list[tuple[str, str, Callable[[], object], tuple[str, ...]]] = [
        ("leave", desk.say(way_out), leave, ("f2", "escape")),
        ("export", desk.say("export.button"), partial(ask_what, desk), ("ctrl s",)),
        ("open", desk.say("open.button"), partial(ask_for_a_file, desk), ("ctrl o",)),
        ("language", other.upper(), switch_language, ("l",)),
    ]
    if study.can_undo:
        buttons.append(("go back", desk.say("sandbox.undo"), study.undo, ("ctrl z",)))
    right = surface.get_width() - 10
    for name, label, press, keys in buttons:
        hotkey = "F2" * (name == "leave")
        rect = Rect(0, 18, render_text(label, _LABEL).get_width() + 26 + 28 * bool(hotkey), 32)
        rect.right, right = right, right - rect.width - 6
        desk.controls.button(surface, name, Button(rect, label, hotkey=hotkey), press, *keys)
    heading = draw_text(surface, desk.say("view-as").upper(), (222, 34), Style(11, GOLD, "bold"), anchor="midleft")
    _draw_viewers(surface, desk, Rect(heading.right + 12, 15, right - heading.right - 20, 38))


def _draw_viewers(surface: Surface, desk: Desk, room: Rect) -> None:
    """With too little room, names give way to portraits, and then to a list."""
    study = desk.study

    def view_as(creature: int | None) -> None:
        study.viewer = creature
        if creature is not None:
            study.choose(creature)

    def width_of(label: str) -> int:
        return min(render_text(label, _LABEL).get_width(), 130) + 52

    fitting = max((room.width - width_of(desk.say("referee")) - 140) // (_DISC + 4), 1)
    shown = study.present[:fitting]
    if study.viewer is not None and study.viewer not in shown:
        shown[-1] = study.viewer
    labels = {None: desk.say("referee")} | {creature: desk.name(creature) for creature in shown}
    all_named = sum(width_of(label) + 4 for label in labels.values()) <= room.width - _DISC
    left = room.left
    for creature, label in labels.items():
        chosen, named = creature == study.viewer, all_named or creature in (None, study.viewer)
        chip, fill = Rect(left, room.top, width_of(label) if named else _DISC, room.height), PANEL
        fill, border = (mix(GROUND, GOLD, 0.25), GOLD) if chosen else (fill, LINE)
        draw_box(surface, chip, fill, border, radius=19, thickness=1 + chosen)
        if creature is None:
            draw_icon(surface, "eye-open", (chip.left + 22, chip.centery), 18, GOLD)
        else:
            draw_portrait(surface, desk.portrait(creature), (chip.left + 21, chip.centery), 30)
        if named:
            style = _LABEL if chosen else Style(15, SECONDARY)
            draw_text(surface, label, (chip.left + 40, chip.centery), style, anchor="midleft", width=130, lines=1)
        tips = [desk.say("view-as-tip" if creature else "referee-tip")]
        desk.controls.add(f"view as {label}", chip, partial(view_as, creature), title=label, tips=tips)
        left = chip.right + 4
    desk.controls.key(lambda: view_as(None if study.viewer else study.creature), "v")
    if len(shown) < len(study.present):
        more = Button(Rect(left, room.top + 3, _DISC, 32), f"+{len(study.present) - len(shown)}")
        desk.controls.button(surface, "more viewers", more, partial(desk.ask_creature, view_as))
