"""Files as the first release has them must open for ever. Never edit one: add another for a new format."""

import json
import re
import shutil
import tomllib
from pathlib import Path

import pytest

from stonegaze import Door, Encounter, FileError, Light, Wall, read_creatures, read_map, read_scenario, stage
from stonegaze.api.campaign import Campaign
from stonegaze.api.expectations import unmet
from stonegaze.api.pieces import sheet_alone
from stonegaze.components import Power
from stonegaze.demo import folders
from stonegaze.demo.front.saves import seating_of
from stonegaze.demo.settings import Settings
from stonegaze.formats.error_reports import parse_error_report

DATA = Path(__file__).parent / "data"


def read_error_report(path):
    return parse_error_report(path.read_bytes(), str(path))


READERS = {
    "campaign-format-1.json": Campaign.load,
    "content-format-1.toml": read_creatures,
    "error-report-format-1.json": read_error_report,
    "map-format-1.toml": read_map,
    "moment-format-1.toml": read_scenario,
    "save-format-1.json": Encounter.load,
    "scenario-format-1.toml": read_scenario,
}


@pytest.mark.parametrize(("name", "read"), READERS.items())
def test_a_file_opens_and_one_of_a_later_format_is_refused_as_such(tmp_path, name, read):
    read(DATA / name)
    later = re.sub(r'(format"?(?::| = ))1', r"\g<1>2", (DATA / name).read_text(encoding="utf-8"), count=1)
    (tmp_path / name).write_text(later, encoding="utf-8")
    with pytest.raises(FileError, match="the format is 2"):
        read(tmp_path / name)


def test_content_keeps_its_meaning():
    (witch,) = read_creatures(DATA / "content-format-1.toml")
    sheet, (dose, wand) = sheet_alone(witch), witch.carried
    assert (sheet["hp"], sheet["ac"], sheet["abilities"]["con"]) == (18, 10 + 2 + 2, None)
    assert sheet["damage_reduction"] == [{"amount": 5, "bypass": "silver or good"}]
    assert (witch.wielded[0].weapon.material, dose.poison.dc, wand.charges, wand.caster_level) == (
        "cold iron",
        13,
        3,
        3,
    )
    assert witch.attacks[0].riders[0].effect.disease.saves_to_cure is None
    powers = [(trait.spell.name, trait.spell.save, trait.uses) for trait in witch.traits if isinstance(trait, Power)]
    assert powers == [("hex", None, None), ("frost fan", "ref", 1), ("sure frost", None, None)]


def test_a_map_keeps_its_meaning():
    grid = read_map(DATA / "map-format-1.toml")
    assert grid.rows == ("......", "..#.~.", "......")
    assert grid.walls == (Wall((4, 0), (4, 1)), Wall((4, 1), (4, 2), "glass"))
    assert grid.doors == (Door(edges=(((4, 2), (4, 3)),), open=True),)
    assert (grid.lights, grid.picture[:4]) == ((Light((1.5, 1.5), 3, (255, 190, 120)),), b"\x89PNG")


@pytest.mark.parametrize("name", ["scenario-format-1.toml", "moment-format-1.toml"])
def test_a_scenario_leads_to_what_it_expects(name):
    scenario = read_scenario(DATA / name)
    with stage(scenario) as fight:
        assert (len(scenario.expectations) > 1, list(unmet(scenario, fight))) == (True, [])


def test_an_error_report_holds_a_fight_that_opens():
    report = read_error_report(DATA / "error-report-format-1.json")
    with Encounter.loads(json.dumps(report.fight)) as fight:
        assert (report.call.method, report.scene.people, fight.sheet(1)["name"]) == ("do", ("reds",), "Ann")


def test_every_setting_is_kept():
    folders.settings_folder().mkdir(parents=True)
    path = shutil.copy(DATA / "settings-format-1.toml", folders.settings_folder() / "settings.toml")
    written, settings = tomllib.loads(Path(path).read_text(encoding="utf-8")), Settings.load()
    kept = {name: getattr(settings, name) for name in written.keys() - {"format"}}
    assert ({"format": 1, **kept}, settings.trouble) == (written | {"window": (1600, 900)}, "")


def test_the_note_beside_a_save_says_who_plays():
    seating = seating_of(DATA / "seating-format-1.json")
    assert (seating.title, seating.people, seating.ai) == ("The toll", ("travellers",), {"bog": "simple"})
