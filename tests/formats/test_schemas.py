import json
import tomllib
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from statblocks import only_creature, plain

from stonegaze import json_schema, read_creatures, read_scenario
from stonegaze.formats.maps.native import map_text

ROOT = Path(__file__).parents[2]
ASSETS = ROOT / "assets"
BUNDLED = {
    "content": [*ASSETS.glob("*.toml"), *ASSETS.glob("bestiary/*.toml"), *ASSETS.glob("templates/*.toml")],
    "scenario": [*ASSETS.glob("scenarios/*.toml"), *ROOT.glob("examples/*.toml")],
}


@cache
def validator(kind):
    return Draft202012Validator(json_schema(kind))


def faults(kind, document):
    return [f"{error.json_path}: {error.message[-200:]}" for error in validator(kind).iter_errors(document)]


def test_a_schema_is_itself_valid():
    Draft202012Validator.check_schema(json_schema("scenario"))


@pytest.mark.parametrize("kind", BUNDLED)
def test_the_bundled_files_meet_their_schema(kind):
    found = {path.name: faults(kind, tomllib.loads(path.read_text(encoding="utf-8"))) for path in BUNDLED[kind]}
    assert found
    assert {name: listed for name, listed in found.items() if listed} == {}


def test_what_we_write_meets_its_schema():
    save = json.loads((ROOT / "tests" / "data" / "save-format-1.json").read_text(encoding="utf-8"))
    assert faults("save", save) == []
    assert faults("save", save | {"format": 2, "entities": {"1": [{"type": "wings"}]}})
    assert faults("map", tomllib.loads(map_text(read_scenario("temple").grid, "temple"))) == []
    assert faults("content", {"format": 1, "creature": [only_creature(plain()).table]}) == []


@pytest.mark.parametrize(
    ("kind", "good", "bad"),
    [
        ("content", "hp = 3", 'hp = "3"'),
        ("content", "hp = 3", ""),
        ("content", 'hp = 3\nfeats = ["dodge"]', 'hp = 3\nfeets = ["dodge"]'),
        ("content", 'hp = 3\ntraits = [{ type = "scent" }]', 'hp = 3\ntraits = [{ type = "sent" }]'),
        ("content", 'hp = 3\ntraits = [{ type = "scent" }]', 'hp = 3\ntraits = [{ type = "scent", amount = 1 }]'),
        ("content", 'hp = 3\nworn = [{ like = "torch" }]', 'hp = 3\nworn = [{ like = "torch", charges = -1 }]'),
        ("scenario", 'place = []\nmap = { file = "a", part = 2 }', 'place = []\nmap = { file = "a", prat = 2 }'),
        ("map", 'rows = ["."]', 'rows = ["."]\nwalls = [[[0, 0], [0, 1], "paper"]]'),
    ],
)
def test_a_bad_file_fails_where_its_good_twin_passes(kind, good, bad):
    head = 'format = 1\n[[creature]]\nname = "Imp"\n' if kind == "content" else "format = 1\n"
    assert faults(kind, tomllib.loads(head + good)) == []
    assert faults(kind, tomllib.loads(head + bad))


def test_a_feat_may_leave_its_weapon_to_the_creature(tmp_path):
    feat = 'format = 1\n[[feat]]\nname = "keen fang"\ntraits = [{ type = "imbued", enhancement = 2 }]\n'
    (tmp_path / "imp.toml").write_text(f'{feat}[[creature]]\nname = "Imp"\nhp = 3\nfeats = ["keen fang (bite)"]\n')
    (imp,) = read_creatures(tmp_path / "imp.toml")
    assert [(trait.weapon, trait.enhancement) for trait in imp.traits] == [("bite", 2)]
    assert faults("content", tomllib.loads(feat)) == []
    assert faults("content", tomllib.loads(feat.replace("enhancement", "enchantment")))
