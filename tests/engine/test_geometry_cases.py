import json
from pathlib import Path

import pytest

from stonegaze import Grid, StonegazeError

CASES = json.loads((Path(__file__).parents[1] / "data" / "geometry-cases.json").read_text())["cases"]


def answer(case):
    grid = Grid.from_rows(case.get("map", ["."]), case.get("walls", ()))
    return getattr(grid, case["query"])(**case["args"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    if case["expect"] == "error":
        with pytest.raises(StonegazeError) as refusal:
            answer(case)
        assert isinstance(refusal.value, ValueError)
    else:
        assert json.loads(json.dumps(answer(case))) == case["expect"]
