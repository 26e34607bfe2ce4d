import doctest
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "geometry.md"


def test_the_examples_of_the_geometry_page_hold():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed
