import pickle

import pytest
from statblocks import ROWS, plain

from stonegaze import (
    Encounter,
    FileError,
    Grid,
    UnreadBlockWarning,
    read_content,
    read_creatures,
    read_scenario,
    stage,
)
from stonegaze.components import Gaze

SPELL = '[[spell]]\nname = "speak with frogs"\nlevel = 1\neffects = [{ type = "damage", dice = "7" }]\n'
IMP = '[[creature]]\nname = "Imp"\nhp = 30\n'


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"format = 1\n{text}" if name.endswith(".toml") else text, encoding="utf-8")
        return path

    return write


def test_a_folder_adds_to_the_bestiary_and_the_spell_list(write, tmp_path):
    write("a.toml", IMP + 'spells = ["speak with frogs"]\n[[creature]]\nname = "Troll"\nhp = 2')
    write("deep/lurker.txt", plain())
    write("z.toml", SPELL)
    write("notes.md", "The imp has 30 hp, I think.")
    write("room.toml", 'rows = [".."]')
    write(".old/a.toml", "[[creature]]")
    with Encounter(Grid.from_rows(["." * 6] * 2), content=tmp_path) as fight:
        imp, troll, lurker = (
            fight.spawn(name, at=(x, 0), side="a") for x, name in enumerate(("imp", "troll", "Marsh\u00a0lurker"))
        )
        fight.apply(imp, "speak with frogs")
        assert (fight.sheet(imp)["hp"], fight.sheet(troll)["hp"]) == (23, 2)
        assert "speak with frogs" in [spell["name"] for spell in fight.sheet(lurker)["spells"]]
        loaded = Encounter.loads(fight.dumps(), content=tmp_path)
        assert loaded.sheet(loaded.spawn("imp", at=(5, 0), side="a"))["hp"] == 30
    assert read_content(tmp_path).names() == ["imp", "marsh lurker", "troll"]


def test_a_corrected_import_outranks_its_block_and_other_clashes_are_told(write, tmp_path):
    write("a.txt", plain())
    write("b.txt", plain(ROWS | {"Initiative": "+1"}))
    with pytest.warns(UnreadBlockWarning, match=r"b\.txt: line 3: Marsh Lurker is left out, because .*a\.txt"):
        read_content(tmp_path)
    write("c.toml", '[[creature]]\nname = "Marsh Lurker"\nhp = 5')
    fight = Encounter(Grid.from_rows(["."]), content=tmp_path)
    assert fight.sheet(fight.spawn("marsh lurker", at=(0, 0), side="a"))["hp"] == 5
    write("d.toml", '[[creature]]\nname = "Marsh Lurker"\nhp = 6')
    with pytest.raises(FileError, match=r"d\.toml: line 3: .* defined otherwise in .*c\.toml"):
        read_content(tmp_path)


def test_a_fault_is_laid_on_the_file_that_has_it(write, tmp_path):
    write("a.toml", IMP + 'spells = ["speak with frogs"]')
    write("b.toml", SPELL + 'save = "wil"')
    with pytest.raises(FileError, match=r"b\.toml: line 6: spell .* did you mean 'will'"):
        read_content(tmp_path)


def test_a_scenario_names_creatures_and_a_map_beside_it(write):
    write("lair/foes/lurker.txt", plain())
    write("lair/imps.toml", IMP + '[[creature]]\nname = "Quasit"\nhp = 3')
    write("lair/cave.txt", "Closet\n..\nHall\n" + ("T" + "." * 13 + "\n") * 6)
    path = write(
        "lair/level.toml",
        """content = ["foes"]
        map = { file = "cave.txt", part = "hall", legend = { T = "wall" } }
        place = [
            { creature = "marsh lurker", side = "a" },
            { creature = 'foes\\lurker.txt', side = "a" },
            { creature = "imps.toml:quasit", side = "b" },
        ]""",
    )
    with stage(pickle.loads(pickle.dumps(read_scenario(path)))) as fight:
        assert [fight.sheet(each)["name"] for each in sorted(fight.creatures)] == [
            "Marsh Lurker 1",
            "Marsh Lurker 2",
            "Quasit",
        ]
        assert fight.grid.rows[0] == "#" + "." * 13
        place = fight.position(first := fight.creatures[0])
        fight.despawn(first)
        assert fight.spawn("marsh lurker", at=place, side="a") > first


def test_what_a_scenario_adds_may_name_spells_and_poisons(write):
    gaze = '{ type = "gaze", save = "fort", effect = { type = "envenom", poison = "arsenic" } }'
    add = f'[{{ type = "power", spell = "fireball" }}, {gaze}]'
    place = f'{{ creature = "bat", side = "a", at = [0, 0], add = {add} }}'
    with stage(write("a.toml", f'map = {{ rows = ["."] }}\nplace = [{place}]')) as fight:
        (bat,) = fight.creatures
        assert [spell["name"] for spell in fight.sheet(bat)["spells"]] == ["fireball"]
        assert fight.get(bat, Gaze).effect.poison.dc == 13


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('traits = [\n{ type = "scent" },\n{ type = "damage-reduction", amount = 5, bypass = "silvr or good" }]',
         r"line 11: .*did you mean 'silver'\? - at `\$.traits\[1\].bypass`"),
        ('wielded = [\n"dagger",\n"+1 silvr dagger"]', r"line 11: .*did you mean 'silver'\?"),
        ('spells = [\n"bless",\n{ spell = "web", use = 1 }]', r"line 11: .*mean 'uses'\? - at `\$.spells\[1\]`"),
        ('feets = ["dodge"]', r"line 9: creature 'Imp': unknown field `feets`; did you mean 'feats'\?"),
        ('size = "Large"', r"line 9: .*did you mean 'large'\?"),
        ('cr = """\n1""" # ac = [\nac = "12"', "line 11: .*expected a whole number, without quotes"),
        ("speed.land = 6\nskills.lisen = 3", r"line 10: .*did you mean 'listen'\?"),
        ("[creature.saves]\nref = 1\nfortitude = 2", r"line 11: .*did you mean 'fort'\?"),
        ('[[creature.attacks]]\nname = "claw"\ndamage = "1d"', "line 11: .*write them like 2d6"),
        ('attacks = [{ name = "claw" }]', "line 9: .*missing required field `damage`"),
        ("racial_hit_dice = -1", "line 9: .*-1 is too low; the least is 0"),
        ('[[creatur]]\nname = "x"', r"line 10: unknown key 'creatur'; did you mean 'creature'\?"),
        ("size = large", "not valid TOML: .*line 9.*go in quotes"),
    ],
)  # fmt: skip
def test_a_mistake_is_named_with_its_line_and_a_likely_fix(write, body, message):
    path = write("imp.toml", f'[[creature]]\nname = "Fine"\nhp = 1\nsize = "large"\n{IMP}{body}')
    with pytest.raises(FileError, match=rf"imp\.toml: {message}"):
        read_creatures(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"ogre"', '"orge"', r"line 5: unknown creature 'orge'; did you mean 'ogre'\?"),
        ("[1, 0]", '[1, 0], add = [{ type = "invisibel" }]', r"line 5: .*did you mean 'invisible'"),
        (", at = [1, 0]", "", "line 5: give `at` for every creature"),
        ('player = "heroes"', 'player = "heros"', r"line 7: .*did you mean 'heroes'\?"),
        ('player = "heroes"', 'ruleset.dying_chek = "x"', r"line 7: .*did you mean 'dying_check'"),
        ("rows", "row", r"line 2: .*did you mean 'rows'\?"),
    ],
)
def test_a_scenarios_mistake_is_named_with_its_line(write, old, new, message):
    text = """map = { rows = ["...", "..."] }
        place = [
            { creature = "bat", side = "heroes", at = [0, 0] },
            { creature = "ogre", side = "b", at = [1, 0] },
        ]
        player = "heroes" """
    with pytest.raises(FileError, match=message):
        read_scenario(write("a.toml", text.replace(old, new)))


def test_toml_from_a_word_processor_reads_as_if_it_were_clean(write):
    clean = write("a.toml", '[[creature]]\nname = "L’Œil – « 2 »"\nhp = 3\ninitiative = -1\nsize = "tiny"\ncr = "2"')
    typeset = '[[creature]]\nname\u00a0= "L’Œil – « 2 »"\nhp = 3\ninitiative = –1\nsize = “tiny”\ncr = «\u00a02\u00a0»'
    assert read_creatures(write("b.txt", f"```toml\nformat\u00a0= 1\n{typeset}\n```")) == read_creatures(clean)
