"""`@pytest.mark.rule("id")` says that a test asserts a rule's figures. The id must then show in the test's trace.

The trace is every event that an `Encounter` returned, with the rules behind its modifiers, and every refusal.
"""

import ast
from pathlib import Path

import pytest

from stonegaze.api.ledger import Ledger
from stonegaze.formats.narration import Narrator


class RuleMarks:
    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item):
        marked = {rule for mark in item.iter_markers("rule") for rule in mark.args}
        if not marked:
            return (yield)
        traced = set()
        run, word_refusal = Ledger.run, Narrator.refusal

        def recording_run(*args, **kwargs):
            events = run(*args, **kwargs)
            traced.update(rule for event in events for rule in event.rules)
            return events

        def recording_refusal(narrator, error):
            traced.add(error.rule)
            return word_refusal(narrator, error)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Ledger, "run", recording_run)
            patch.setattr(Narrator, "refusal", recording_refusal)
            result = yield
        if absent := sorted(marked - traced):
            pytest.fail(f"marked with {absent}, which never showed in the trace", pytrace=False)
        return result


def marked_rules():
    """Every id that a test is marked with. It is read from the source, so a partial run knows them all."""
    return {
        argument.value
        for path in Path(__file__).parent.rglob("test_*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.rule"
        for argument in node.args
    }
