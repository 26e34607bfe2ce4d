"""A creature's figures, and what became of its stat block if it was imported."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from pygame import Rect, Surface

from ....api.pieces import sheet_alone
from ....components.base import type_name
from ....components.creature import Creature
from ....formats.messages import capitalized
from ....systems.sheets import FEET
from ...board import Token, draw_portrait
from ...widgets import DETAIL, TITLE, ScrollList, Span, Style, draw_box, draw_icon, draw_text, render_text
from ...widgets.palette import CLEAR, GOLD, GROUND, LINE, SECONDARY, SPELL, TEXT, Color, mix
from ..page import FrontPage
from .recruits import Recruit

_BODY = Style(15, mix(SECONDARY, TEXT, 0.6))
_SHOWN_ELSEWHERE = frozenset(
    {
        *("modifier", "feat", "power", "text", "spell-slots", "damage-reduction", "immunity", "energy-resistance"),
        *("spell-resistance", "darkvision", "low-light-vision", "blindsense", "blindsight", "tremorsense", "scent"),
    }
)


sheet_of = lru_cache(maxsize=64)(sheet_alone)


class StatCard:
    def __init__(self, page: FrontPage) -> None:
        self._page = page
        self._list = ScrollList(Rect(0, 0, 0, 0))
        self._shown: Recruit | None = None

    def draw(self, surface: Surface, room: Rect, recruit: Recruit, token: Token) -> None:
        page, words, creature = self._page, self._page.words, recruit.creature
        sheet, left, width = sheet_of(creature), room.left + 96, room.width - 96
        draw_portrait(surface, token, (room.left + 42, room.top + 42), 92)
        draw_text(
            surface, words.label(creature.name), (left, room.top + 6), TITLE._replace(size=30), width=width, lines=1
        )
        kind = [words.label(creature.creature_type), words.label(creature.size)]
        kind += [page.say("card.cr", cr=creature.cr)] if creature.cr else []
        draw_text(surface, " · ".join(kind), (left, room.top + 48), Style(15, SECONDARY), width=width, lines=1)
        self._draw_figures(surface, Rect(room.left, room.top + 94, room.width, 56), sheet)
        if self._shown is not recruit:
            self._shown, self._list = recruit, ScrollList(self._list.rect)
        texts = (*self._report(recruit), *self._facts(creature, sheet))
        lines = [(icon, color, render_text(text, _BODY, room.width - 46)) for icon, color, text in texts]
        self._list.set_rows(image.height + 8 for _, _, image in lines)

        def draw_row(row: int, rect: Rect) -> None:
            icon, color, image = lines[row]
            draw_icon(surface, icon, (rect.left + 11, rect.top + 11), 18, color)
            surface.blit(image, (rect.left + 32, rect.top))

        page.rows("card", self._list, Rect(room.left, room.top + 162, room.width, room.height - 162), draw_row)

    def _draw_figures(self, surface: Surface, row: Rect, sheet: dict[str, Any]) -> None:
        figures = {key: str(sheet[key]) for key in ("hp", "ac", "touch", "flat_footed")}
        figures |= {key: f"{bonus:+}" for key, bonus in {"initiative": sheet["initiative"], **sheet["saves"]}.items()}
        width = (row.width + 6) // len(figures)
        for place, (key, value) in enumerate(figures.items()):
            rect = Rect(row.left + place * width, row.top, width - 6, row.height)
            draw_box(surface, rect, mix(GROUND, LINE, 0.25), LINE, foot=GROUND)
            draw_text(surface, value, (rect.centerx, rect.top + 2), Style(24, TEXT, "serif"), anchor="midtop")
            label, at = self._page.say(f"card.{key}"), (rect.centerx, rect.bottom - 4)
            draw_text(surface, label, at, DETAIL._replace(size=12), anchor="midbottom", width=rect.width - 4, lines=1)

    def _report(self, recruit: Recruit) -> Iterator[tuple[str, Color, list[Span]]]:
        if (report := recruit.report) is None:
            return
        lines = report.describe(self._page.settings.lang)
        for place, line in enumerate(lines):
            is_automated, is_text = place == 0 and report.automated, place == len(lines) - 1 and report.text
            icon, color = ("tick", CLEAR) if is_automated else ("page", SECONDARY) if is_text else ("warn", SPELL)
            head, colon, rest = line.partition(":")
            yield icon, color, [Span(head + colon, color, "semibold"), Span(rest, TEXT)]

    def _facts(self, creature: Creature, sheet: dict[str, Any]) -> Iterator[tuple[str, Color, list[Span]]]:
        say, name, length = self._page.say, self._page.words.name, self._page.words.length
        scores = sheet["abilities"].items()
        facts = {
            ("attack", "attacks"): [f"{name(a['name'])} {a['bonus']:+} ({a['damage']})" for a in sheet["attacks"]],
            ("move", "speed"): [
                say(f"card.way.{way}", length=length(ft / FEET)) for way, ft in sheet["speed_ft"].items()
            ],
            ("die", "abilities"): [
                f"{say(f'card.{key}')}\u00a0{'—' if score is None else score}" for key, score in scores
            ],
            ("total-defense", "defenses"): self._defenses(sheet),
            ("find", "senses"): [name(sense.replace("_", " ")) for sense in sheet["senses"]],
            ("eye-open", "special"): [name(each) for each in _specials(creature)],
            ("cast", "spells"): [name(spell["name"]) for spell in sheet["spells"]],
            ("flag", "feats"): [name(feat) for feat in sheet["feats"]],
            ("items", "items"): [name(item["name"]) for item in sheet["items"]],
        }
        for (icon, key), entries in facts.items():
            if entries:
                listed = capitalized(", ".join(dict.fromkeys(entries)))
                yield icon, SECONDARY, [Span(say(f"card.{key}") + "  ", GOLD, "semibold"), Span(listed)]

    def _defenses(self, sheet: dict[str, Any]) -> list[str]:
        say, name = self._page.say, self._page.words.name
        return [
            *(
                say("card.dr", amount=dr["amount"], bypass=name(dr["bypass"] or "—"))
                for dr in sheet["damage_reduction"]
            ),
            *([say("card.sr", amount=sheet["spell_resistance"])] if sheet["spell_resistance"] else ()),
            *(say("card.resists", kind=name(kind), amount=amount) for kind, amount in sheet["resistances"].items()),
            *(say("card.immune", kind=name(kind)) for kind in sheet["immunities"]),
        ]


def _specials(creature: Creature) -> list[str]:
    kinds = (type_name(type(trait).__name__) for trait in creature.traits)
    return [kind.replace("-", " ") for kind in kinds if kind not in _SHOWN_ELSEWHERE]
