"""The worked examples (w, x) and field cases (f) are numbered, and each test here bears its number."""

import re
from pathlib import Path

COUNTS = {"w": 46, "x": 31, "f": 20}


def test_every_case_has_a_test():
    sources = (path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_cases_*.py"))
    tested = {case for source in sources for case in re.findall(r"^def test_([wxf]\d\d)_", source, re.MULTILINE)}
    assert tested == {f"{series}{n:02}" for series, count in COUNTS.items() for n in range(1, count + 1)}
