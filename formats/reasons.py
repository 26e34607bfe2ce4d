"""Events, modifiers and findings as the rows of an explanation."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from ..engine.events import Event
from ..errors import IllegalActionError
from ..systems.trace import Ruled
from ..systems.why import Finding, Verdict
from .messages import capitalized
from .narration import Narrator, telling


class Reason(Struct, frozen=True, kw_only=True):
    """One row. It follows from the nearest row above it that has a smaller `depth`."""

    depth: int = 0
    verdict: Verdict | Literal["happened", "modifier"]
    rule: str
    text: str
    detail: str = ""
    dice: str = ""
    event: int | None = None
    """The id of the event that it tells of, or belongs to."""


def of_event(say: Narrator, event: Event, depth: int = 0) -> Iterator[Reason]:
    """The event, then each modifier in its totals."""
    if isinstance(event, Ruled):
        yield _of_ruling(say, event, depth)
        return
    entry, sums = say.entry(event), {say.say.name(name): total for name, total in event.totals.items()}
    yield Reason(depth=depth, verdict="happened", rule=event.rule, text=entry.text, dice=entry.dice, event=event.id)
    for name, total in sums.items():
        for term in telling(total):
            yield Reason(
                depth=depth + 1,
                verdict="skipped" if term.cancelled_by else "modifier",
                rule=term.cancelled_by or term.rule,
                text=say.say("why.term", total=capitalized(name), term=say.term(term, with_fate=False)),
                detail=say.say("why.not-counted", says=say.rule_text(term.cancelled_by)) if term.cancelled_by else "",
                event=event.id,
            )


def _of_ruling(say: Narrator, ruling: Ruled, depth: int) -> Reason:
    facts = " → ".join(dict.fromkeys(map(say.creature, ruling.creatures)))
    facts = facts if ruling.value is None else f"{facts} ({ruling.value})".lstrip()
    if ruling.overruled_by:
        same = ruling.overruled_by == ruling.rule
        facts = say.say("why.unmet") if same else say.say("why.overruled", says=say.rule_text(ruling.overruled_by))
    return Reason(
        depth=depth,
        verdict="skipped" if ruling.overruled_by else "note",
        rule=ruling.rule,
        text=say.rule_text(ruling.rule),
        detail=facts,
        event=ruling.id or None,
    )


def of_finding(say: Narrator, finding: Finding, depth: int = 0) -> Reason:
    because = finding.because
    if isinstance(because, Event):
        return next(of_event(say, because, depth))
    stem = f"why.{finding.reason}"
    key = next(key for key in (f"{stem}.{finding.verdict}", f"{stem}.any", stem) if key in say.say)
    if isinstance(because, IllegalActionError):
        detail = say.refusal(because)
    else:
        detail = str(because) if because else _detail(say, key, finding)
    text = say.sentence(key, finding.details)
    return Reason(depth=depth, verdict=finding.verdict, rule=finding.rule, text=text, detail=detail)


def _detail(say: Narrator, key: str, finding: Finding) -> str:
    """The finding's own second sentence, or else the rule's text."""
    own = key.replace("why.", "why.detail.", 1)
    return say.sentence(own, finding.details) if own in say.say else say.rule_text(finding.rule)


def of_suppressed(say: Narrator, creature: int, entry: Mapping[str, str | None], depth: int) -> Reason:
    """From an entry of a sheet's `suppressed`."""
    rule, by = entry["by"] or "", entry["suppressor"]
    return Reason(
        depth=depth,
        verdict="skipped",
        rule=rule,
        text=say.sentence("why.held-off", {"creature": creature, "name": entry["name"]}),
        detail=say.sentence("why.suppressor", {"name": by}) if by else say.rule_text(rule),
    )
