import json
import shlex

import pytest
from readings import sheet_of
from statblocks import FIGURES, FRENCH_LAYOUTS, ROWS, plain

from stonegaze import Encounter, read_creatures, read_map

HALL = "\n".join(["T" * 16, *["T" + "." * 14 + "T"] * 8, "T" * 16])
WEAKLING = {"Hit Dice": "1d4 (1 hp)", "Armor Class": "5", "Special Attacks": "—", "Special Qualities": "—"}


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


def weakling(name, **rows):
    return plain(ROWS | WEAKLING | rows, {}, name=name)


def fighters_in(save):
    with Encounter.load(save) as fight:
        return [fight.sheet(creature)["name"] for creature in sorted(fight.creatures)]


def test_json_is_the_sheets_alone_and_an_unread_block_goes_to_stderr(stonegaze, write):
    write("two.txt", plain(ROWS | {"Armor Class": "?"}, {}, name="Broken") + plain())
    code, out, err = stonegaze("import", "two.txt", "--json", "-o", "out")
    (sheet,) = json.loads(out)
    assert (code, {key: sheet[key] for key in FIGURES}) == (0, FIGURES)
    assert err == "two.txt: line 3: Broken: its armor class line cannot be read: “?”\n"
    assert stonegaze("check", "two.txt") == (2, "", err)


@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        ("en", ["Assumed for poison: DC", "Missing for poison: damage", "Kept as text: Use Rope +1; Wingover"]),
        ("fr", ["Automatisé\u00a0: ", "\u00a0: DD", "\u00a0: dégâts", "morsure", "Gardé comme texte"]),
    ],
)
def test_the_report_is_in_the_users_language(stonegaze, write, lang, lines):
    out = stonegaze("import", write("lurker.txt", plain(paragraphs={})), "--lang", lang)[1]
    assert [line for line in lines if line not in out] == []


@pytest.mark.parametrize("text", [plain(), FRENCH_LAYOUTS["in metres"]], ids=["en", "fr"])
def test_what_is_written_reads_back_equal(stonegaze, write, text):
    assert stonegaze("import", write("lurker.txt", text), "-o", "new/deep")[0] == 0
    assert read_creatures("new/deep/marsh-lurker.toml") == read_creatures("lurker.txt")


def test_names_cannot_leave_the_folder_collide_or_name_a_device(stonegaze, write, tmp_path):
    write("odd.txt", "".join(map(weakling, ["../../Évil", "Con", "Ogre", "OGRE?", "Ogre 2", "C:/x"])))
    assert stonegaze("import", "odd.txt", "-o", "out")[0] == 0
    written = sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.toml"))
    assert written == [f"out/{stem}.toml" for stem in ("c-x", "con-1", "evil", "ogre-2-2", "ogre-2", "ogre")]


def test_a_file_that_differs_is_replaced_only_by_force(stonegaze, write, tmp_path):
    write("two.txt", weakling("Ant") + weakling("Bee"))
    mine = write("out/bee.toml", "# mine")
    code, out, err = stonegaze("import", "two.txt", "-o", "out")
    assert (code, out, "bee.toml" in err, "--force" in err) == (2, "", True, True)
    assert (list((tmp_path / "out").iterdir()), mine.read_text()) == ([mine], "# mine")
    assert stonegaze("import", "two.txt", "-o", "out", "--force")[0] == 0
    assert stonegaze("import", "two.txt", "-o", "out")[0] == 0
    assert read_creatures(mine)[0].name == "Bee"


def test_a_map_gives_a_summary_our_file_and_a_preview(stonegaze, write, tmp_path):
    code, out, _ = stonegaze("import", write("Salle d’été.txt", HALL), "--legend", "T=wall", "--json", "-o", ".")
    assert (code, *map(json.loads(out).get, ("width", "height", "walls", "doors", "lights"))) == (0, 16, 10, 48, 0, 0)
    assert read_map("salle-d-ete.toml") == read_map("Salle d’été.txt", legend="T=wall")
    assert (tmp_path / "salle-d-ete.preview.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("out", [[], ["-o", "my files"]])
def test_the_command_that_an_import_suggests_is_a_fight_with_its_creature(stonegaze, write, out):
    write("it's.txt", weakling("Ant; echo $x") + weakling("Bee"))
    advice = stonegaze("import", "it's.txt", *out)[1].splitlines()[-1]
    code, said, _ = stonegaze("run", *shlex.split(advice.partition("stonegaze play")[2]), "--seed", 1, "--save", "s")
    assert (code, "victory to the heroes" in said) == (0, True)
    assert fighters_in("s") == ["Fighter", "Rogue", "Cleric", "Wizard", "Ant; echo $x"]


def test_a_party_meets_foes_on_a_map(stonegaze, write):
    write("bugs.txt", weakling("Ant") + weakling("Bee"))
    assert stonegaze("template", "-o", "hero.toml")[0] == 0
    foes = ("--against", "bugs.txt", "--against", "bugs.txt:ANT", "--against", "bat")
    where = ("--map", write("hall.txt", HALL), "--legend", "T=wall")
    assert stonegaze("run", "--party", "hero.toml", *foes, *where, "--seed", 1, "--save", "s")[0] == 0
    assert fighters_in("s") == ["Maud", "Ant 1", "Bee", "Ant 2", "Bat"]


def test_the_biggest_foes_find_room(stonegaze, write):
    write("big.txt", weakling("Hill", **{"Space/Reach": "30 ft./30 ft."}).replace("Large", "Colossal") * 3)
    code, out, _ = stonegaze("run", "--against", "big.txt", "--seed", 1)
    assert (code, "The fight is over" in out) == (0, True)


@pytest.mark.parametrize(
    ("against", "message"),
    [
        ("many.txt", 'holds 9 creatures; pick one, as in "many.txt:Ant A"'),
        ("many.txt:ant z", "many.txt: unknown creature 'ant z'; did you mean"),
        ("trol", "did you mean 'troll'"),
        ("gone.txt", "gone.txt: cannot be read"),
    ],
)
def test_foes_that_cannot_be_told_are_refused(stonegaze, write, against, message):
    write("many.txt", "".join(weakling(f"Ant {letter}") for letter in "ABCDEFGHI"))
    code, _, err = stonegaze("run", "--against", against)
    assert (code, message in err) == (2, True)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_template_keeps_its_totals_with_every_optional_line_in_use(stonegaze, write, lang):
    lines = stonegaze("template", "--lang", lang)[1].splitlines()
    whole = [line.removeprefix("# ") if " = " in line else line for line in lines]
    for text in (lines, whole):
        sheet = sheet_of(*read_creatures(write("hero.toml", "\n".join(text))))
        assert [sheet[key] for key in ("hp", "ac", "touch", "flat_footed", "initiative")] == [42, 19, 12, 17, 2]
        assert (sheet["attacks"][0]["bonus"], sheet["attacks"][0]["damage"]) == (9, "1d8+3")
    assert [spell["name"] for spell in sheet["spells"]] == ["bless"]


def test_check_takes_every_kind_of_file_and_content_from_a_folder(stonegaze, write):
    write("mine/ant.md", weakling("Ant"))
    write("hall.txt", HALL)
    write("level.toml", 'format = 1\nmap = { rows = [".."] }\nplace = [{ creature = "ant", side = "a", at = [0, 0] }]')
    assert "line 3: unknown creature 'ant'" in stonegaze("check", "level.toml")[2]
    files = ("level.toml", "mine", "mine/ant.md", "hall.txt")
    code, out, _ = stonegaze("check", *files, "--content", "mine", "--legend", "T=wall")
    assert (code, out) == (0, "".join(f"{file}: fine.\n" for file in files))
    assert "Ant has initiative" in stonegaze("run", "level.toml", "--content", "mine")[1]


def test_check_speaks_french_and_gives_the_english_for_a_french_name(stonegaze, write):
    write("a.toml", 'format = 1\n[[creature]]\nname = "A"\nhp = 1\nwielded = ["épée longue"]')
    err = stonegaze("check", "a.toml", "--lang", "fr")[2].replace("\u00a0", " ")
    assert err.startswith("a.toml : ligne 5 : créature 'A' : ")
    assert err.endswith("vouliez-vous dire 'longsword' ?\n")


def test_a_schema_is_printed(stonegaze):
    assert json.loads(stonegaze("schema", "map")[1])["required"] == ["format", "rows"]
    assert "did you mean 'save'" in stonegaze("schema", "saves")[2]


def test_rows_of_unknown_symbols_are_refused_as_a_map(stonegaze, write):
    code, _, error = stonegaze("import", write("bits.csv", "1,1,1\n1,0,1\n1,1,1\n"))
    assert code == 2 and "--legend 1=wall,0=floor" in error


@pytest.mark.parametrize("command", [["import"], ["import", "--json"], ["check"], ["run", "--explain", "--against"]])
def test_escapes_and_markup_in_a_block_stay_text(stonegaze, write, command):
    name = "\x1b]0;x\x07\x9b2J {0} %s [red]\u202eImp"
    path = write("imp.txt", weakling(name, **{"Special Attacks": name}) + weakling(name, **{"Armor Class": name}))
    said = "".join(stonegaze(*command, path)[1:])
    assert "{0} %s [red]" in said and set(said).isdisjoint("\x1b\x07\x9b\u202e")
