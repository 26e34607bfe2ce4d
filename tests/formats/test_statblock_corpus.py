"""Other people's stat blocks, where they are to be had."""

import json
from functools import cache
from pathlib import Path

import pytest
from answer_key import FRENCH_TWINS, differences
from arena import arena
from readings import sheet_of

from stonegaze import FileError, import_creatures, read_creatures

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
pytestmark = pytest.mark.skipif(not CORPUS.exists(), reason="needs the corpus beside the checkout")
FILES = sorted(path.stem for path in CORPUS.glob("statblocks-en/markdown/*.md"))


@cache
def answer_key():
    return json.loads((CORPUS / "statblocks-en" / "answer-key.json").read_text(encoding="utf-8"))


@cache
def creatures_in(file):
    found = import_creatures(CORPUS / "statblocks-en" / file)
    assert found.faults == ()
    return {each.creature.name.casefold(): each.creature for each in found.creatures}


@pytest.mark.parametrize("pattern", ["markdown/{}.md", "html/{}.html"])
def test_the_whole_key_is_read_and_98_in_100_match_on_every_field(pattern):
    sheets = [(sheet_of(creatures_in(pattern.format(e["file"]))[e["name"].casefold()]), e) for e in answer_key()]
    clean = {entry["name"]: differences(sheet, entry) for sheet, entry in sheets if "text_quirk" not in entry}
    wrong = {name: fields for name, fields in clean.items() if fields}
    assert len(sheets) == 422
    assert len(wrong) <= 0.02 * len(clean), wrong


@pytest.mark.parametrize(("file", "twin"), FRENCH_TWINS.items())
def test_a_french_block_matches_its_english_twin(file, twin):
    (creature,) = read_creatures(CORPUS / "statblocks-fr" / "drs35" / f"{file}.txt")
    entry = next(entry for entry in answer_key() if entry["name"] == twin)
    french, english = sheet_of(creature), sheet_of(creatures_in(f"markdown/{entry['file']}.md")[twin.casefold()])
    assert differences(french, entry) == []
    assert [french[key] for key in ("attacks", "skills")] == [english[key] for key in ("attacks", "skills")]


@pytest.mark.parametrize("file", ["araignee-de-phase", "basilic", "meduse", "troll", "vampire"])
def test_another_games_page_is_refused(file):
    with pytest.raises(FileError, match="Pathfinder"):
        read_creatures(CORPUS / "statblocks-fr" / "pathfinder1" / f"{file}.txt")


@pytest.mark.parametrize("file", FILES)
def test_every_creature_plays_a_seeded_fight(file):
    for creature in creatures_in(f"markdown/{file}.md").values():
        with arena(*["." * 14] * 8) as fight:
            monster = fight.spawn(creature, at=(0, 1), side="monsters")
            fight.spawn("fighter", at=(8, 3), side="heroes")
            fight.start()
            while not fight.over and fight.round <= 3:
                fight.do(fight.suggest())
            assert any(monster in event.creatures for event in fight.events if event.round), creature.name
