"""What a host may rely on changes only on purpose."""

import runpy
from pathlib import Path

SCRIPT = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "public_api.py"))


def test_the_public_names_and_signatures_are_those_of_the_listing():
    pinned, now = set(SCRIPT["LISTING"].read_text(encoding="utf-8").splitlines()), set(SCRIPT["listing"]())
    assert {"gone or changed": sorted(pinned - now), "new": sorted(now - pinned)} == {
        "gone or changed": [],
        "new": [],
    }, "if this is meant, and breaks no host, run `python scripts/public_api.py`"
