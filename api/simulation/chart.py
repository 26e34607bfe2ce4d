"""A simulation as one SVG picture."""

import re
from collections.abc import Mapping, Sequence
from textwrap import wrap
from xml.etree.ElementTree import Element, SubElement, tostring

from .results import Estimate, Simulation
from .wording import Wording, histogram

_WIDTH, _MARGIN, _BARS_FROM, _BARS_TO = 760, 28, 230, 670
_BAR, _LINE, _COLUMNS_HEIGHT = 14, 18, 110
_LONGEST_LABEL, _LONGEST_LINE, _MOST_CREATURES = 28, 105, 40
_GROUND, _TRACK, _TEXT, _SECONDARY, _GOLD = "#10131b", "#202634", "#efe8d8", "#a6adbd", "#d9b56a"
_SERIES = ("#56b4e9", "#f0703c")
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def _clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


class _Sheet:
    """Drawn from the top down."""

    def __init__(self, words: Wording) -> None:
        self.words, self.y = words, _MARGIN
        self.root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif"})
        self.shape("rect", width="100%", height="100%", fill=_GROUND)

    def shape(self, tag: str, **attributes: float | str) -> Element:
        written = {
            key.replace("_", "-"): each if isinstance(each, str) else f"{each:g}" for key, each in attributes.items()
        }
        return SubElement(self.root, tag, written)

    def text(self, x: float, y: float, text: str, fill: str = _TEXT, size: int = 12, anchor: str = "start") -> None:
        self.shape("text", x=x, y=y, fill=fill, font_size=size, text_anchor=anchor).text = _NOT_XML.sub("\ufffd", text)

    def line(self, text: str, fill: str = _SECONDARY, size: int = 12) -> None:
        self.y += size + 6
        self.text(_MARGIN, self.y - 6, text, fill, size)

    def section(self, key: str) -> None:
        self.y += _LINE
        self.line(self.words(key), _GOLD, 14)
        self.y += 4

    def legend(self) -> None:
        self.y += 8
        for place, (key, color) in enumerate(zip(("original", "variant"), _SERIES, strict=True)):
            self.shape("rect", x=_MARGIN + 110 * place, y=self.y, width=_BAR, height=_BAR, fill=color)
            self.text(_MARGIN + 110 * place + 20, self.y + 11, self.words(key))
        self.y += _BAR

    def rates(self, label: str, rates: Sequence[Estimate | None]) -> None:
        span = _BARS_TO - _BARS_FROM
        self.text(_BARS_FROM - 10, self.y + 11, _clipped(label, _LONGEST_LABEL), anchor="end")
        for rate, color in zip(rates, _SERIES, strict=False):
            if rate is not None:
                self.shape("rect", x=_BARS_FROM, y=self.y, width=span, height=_BAR, fill=_TRACK)
                self.shape("rect", x=_BARS_FROM, y=self.y, width=span * rate.value, height=_BAR, fill=color)
                low, high = (_BARS_FROM + span * end for end in (rate.low, rate.high))
                self.shape("path", d=f"M{low:g} {self.y + 3}v8m0 -4H{high:g}m0 -4v8", stroke=_TEXT, fill="none")
                self.text(_WIDTH - _MARGIN, self.y + 11, self.words.percent(rate.value), anchor="end")
            self.y += _BAR + 2
        self.y += 5

    def columns(self, counts: Mapping[str, Sequence[int]]) -> None:
        tallest = max((count for group in counts.values() for count in group), default=1)
        step = min(80, (_WIDTH - 2 * _MARGIN) / max(1, len(counts)))
        self.y += _COLUMNS_HEIGHT + _BAR
        for place, (label, group) in enumerate(counts.items()):
            left, width = _MARGIN + step * place, (step - 6) / len(group)
            for series, count in enumerate(group):
                x, height = left + width * series, _COLUMNS_HEIGHT * count / tallest
                self.shape("rect", x=x, y=self.y - height, width=width - 1, height=height, fill=_SERIES[series])
                if count:
                    self.text(x + width / 2, self.y - height - 3, str(count), _SECONDARY, 9, "middle")
            self.text(left + (step - 6) / 2, self.y + 15, label, size=11, anchor="middle")
        self.shape("path", d=f"M{_MARGIN} {self.y}h{step * len(counts):g}", stroke=_SECONDARY)
        self.y += _LINE

    def svg(self) -> str:
        height = self.y + _MARGIN
        self.root.attrib |= {"width": str(_WIDTH), "height": str(height), "viewBox": f"0 0 {_WIDTH} {height}"}
        return tostring(self.root, encoding="unicode") + "\n"


def chart(result: Simulation, lang: str) -> str:
    words, series = Wording(lang), [result, result.versus] if result.versus else [result]
    sheet = _Sheet(words)
    sheet.line(_clipped(words.heading(result), 70), _TEXT, 18)
    if left_out := words.not_automated(result):
        for line in wrap(f"{words('not-automated')} {' · '.join(left_out)}", _LONGEST_LINE, max_lines=8):
            sheet.line(line)
    if result.versus:
        sheet.legend()
    sheet.section("chart-wins")
    for side in dict.fromkeys(side for each in series for side in each.wins):
        sheet.rates(words.name(side), [each.win_rates.get(side) for each in series])
    sheet.section("chart-rounds")
    sheet.columns(histogram(*series))
    sheet.section("chart-down")
    downs = [{(row.side, words.creature(row)): row.down for row in each.creatures} for each in series]
    for key in list(dict.fromkeys(key for rates in downs for key in rates))[:_MOST_CREATURES]:
        sheet.rates(key[1], [rates.get(key) for rates in downs])
    return sheet.svg()
