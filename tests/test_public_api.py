"""What a host or a stored file may rely on changes only on purpose."""

import pytest
from public_api import LISTINGS


@pytest.mark.parametrize("path", LISTINGS, ids=lambda path: path.name)
def test_the_code_is_as_its_listing_says(path):
    pinned, now = set(path.read_text(encoding="utf-8").splitlines()), set(LISTINGS[path]())
    assert {"gone or changed": sorted(pinned - now), "new": sorted(now - pinned)} == {
        "gone or changed": [],
        "new": [],
    }, "if this is meant, and breaks no host and no file, run `python scripts/public_api.py`"
