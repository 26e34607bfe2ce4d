"""The paragraphs that describe abilities, and which of them belong to which creature."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from .blocks import Block, Paragraph
from .page import Page, fold, tidy
from .vocabulary import words

_KINDS = {"ex": "ex", "ext": "ex", "su": "su", "sur": "su", "sp": "sp", "mag": "sp", "ps": "sp", "psi": "sp"}
_LEAD = re.compile(
    r"(?:^[| ]*|(?<=\. ))(?P<name>[a-z][a-z' ,/-]{1,48}?)"
    rf"\s*\((?P<kind>{'|'.join(_KINDS)})(?: or \w+)?\.?\)\s*[:.]?"
    r"|^[| ]*(?P<list>(?:typical )?[a-z ]{0,24}(?:spells (?:known|prepared)|sorts (?:connus|prepares)))"
    r"(?=[^\n]{0,12}\()"
    r"|^[| ]*(?!at will|a volonte|always active|(?:caster|manifester) level)(?P<plain>[a-z][a-z' -]{1,40}?) ?:"
    r"|^[| ]*(?P<stopped>pouvoirs (?:magiques|psioniques)|sorts|spell-like abilities|psionics)(?:\.|$)",
    re.MULTILINE,
)
_TITLE = re.compile(r"(?<=\n)[a-z][a-z ,'-]{1,40}(?<![,-])$", re.MULTILINE)
_LONGEST = 2500


class Prose:
    def __init__(self, page: Page, blocks: list[Block]) -> None:
        self._page = page
        self._starts = sorted({block.at for block in blocks})
        self._ends = {block.at: block.end for block in blocks}
        leads = [match for match in _LEAD.finditer(page.folded) if self._opens_a_paragraph(match)]
        self._all = []
        for lead, following in zip(leads, [*(lead.start() for lead in leads[1:]), len(page.text)], strict=False):
            end = min(following, page.next_heading(lead.start()), self._next_block(lead.start()), lead.end() + _LONGEST)
            group = next(group for group in ("name", "list", "plain", "stopped") if lead[group])
            name, text = page.text[lead.start(group) : lead.end(group)], page.text[lead.end() : end]
            self._all.append(Paragraph(tidy(name), _KINDS.get(lead["kind"]), tidy(text), lead.start()))
        self._all = sorted([*self._all, *self._under_headings({p.at for p in self._all})], key=lambda p: p.at)
        self._places = [paragraph.at for paragraph in self._all]

    def _under_headings(self, taken: set[int]) -> Iterator[Paragraph]:
        """A heading may be an ability's bare name."""
        page = self._page
        for heading in page.headings:
            start = page.end_of_line(heading.at)
            end = min(page.next_heading(heading.at), start + _LONGEST)
            if heading.at not in taken and heading.level > 2 and self._next_block(heading.at) >= end:
                yield Paragraph(heading.title, None, tidy(page.text[start:end]), heading.at)

    def _opens_a_paragraph(self, lead: re.Match[str]) -> bool:
        text, start = self._page.text, lead.start()
        # A wrapped sentence can put its own colon near the start of a line.
        runs_on = lead["plain"] and text[lead.start("plain")].islower() and text[start - 2 : start - 1] != "."
        return not runs_on and not self._is_in_a_block(lead.end() - 1)

    def _is_in_a_block(self, at: int) -> bool:
        earlier = bisect_right(self._starts, at)
        return earlier > 0 and at < self._ends[self._starts[earlier - 1]]

    def _next_block(self, at: int) -> int:
        later = bisect_right(self._starts, at)
        return self._starts[later] if later < len(self._starts) else len(self._page.text)

    def _between(self, start: int, end: int, *, borrowed: bool = False) -> list[Paragraph]:
        found = self._all[bisect_left(self._places, start) : bisect_left(self._places, end)]
        return [paragraph._replace(borrowed=borrowed) for paragraph in found[:60]]

    def _end_of_its_text(self, block: Block) -> int:
        """Tables that follow one another share the text after the last of them."""
        start, end = block.end, self._next_block(block.at)
        while end < len(self._page.text) and not self._between(start, end) and end - start < 400:
            if self._page.next_heading(start) < end:
                break
            start, end = self._ends[end], self._next_block(end)
        return end

    def paragraphs_for(self, block: Block) -> list[Paragraph]:
        """Under a heading of its own name; after its table; then what its family says before it, or beside it."""
        page, name = self._page, set(re.findall(r"\w+", fold(block.name)))
        over = page.headings_over(block.at)
        section_end = page.end_of_section(over[0]) if over and not _is_a_title(page, over[0]) else len(page.text)
        end = min(section_end, self._end_of_its_text(block))
        later = (h for h in page.headings[bisect_right(page.headings, (block.at,)) :][:40] if h.at < end)
        own = [h for h in later if set(re.findall(r"\w+", fold(h.title))) == name]
        found = [p for heading in own for p in self._between(heading.at, page.end_of_section(heading))]
        found += self._between(block.end, end, borrowed=block.column > 0)
        for heading in over:
            if not _is_a_title(page, heading):
                found += self._between(heading.at, min(block.at, self._family_text_end(heading.at)), borrowed=True)
        return found

    def next_title(self, block: Block) -> int:
        """Pasted text has no headings, but a short line that is no sentence still looks like one."""
        end = self._next_block(block.at)
        titles = _TITLE.finditer(self._page.folded, block.end, end)
        return next(
            (
                title.start()
                for title in titles
                if self._page.text[title.start()].isupper() and title[0] not in words(block.lang)["not-names"]
            ),
            end,
        )

    def _family_text_end(self, at: int) -> int:
        first = self._next_block(at)
        return self._next_block(first) if first in self._ends and self._page.next_heading(at) > first else first


def _is_a_title(page: Page, heading: object) -> bool:
    """Whether a heading stands over the whole of a page that has others."""
    return (
        heading == page.headings[0]
        and len(page.headings) > 1
        and page.end_of_section(page.headings[0]) == len(page.text)
    )
