"""Rows of symbols, Moving AI and donjon."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stonegaze import Grid, StonegazeError, read_map
from stonegaze.engine.geometry import Door, Light
from stonegaze.errors import FileError, InvalidValueError
from stonegaze.formats.maps import looks_like_a_map

ROOM = ("#####", "#.~.+", "#####")
DRAWN = "#####\n#.:.D\n##T##\n"
MOVING_AI = "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        (tmp_path / "map").write_bytes(text.encode(encoding))
        return read_map(tmp_path / "map", **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        f"T = tree\n: = rubble\nD = secret door\n\n{DRAWN}",
        f"The crypt\n=========\n{DRAWN}\nLegend:\n  # wall\n  T tree\n  : rubble\n  D door\n",
        f"# Water temple\n#\n#   T - tree; old\n#   : – rubble (loose)\n#   D - door\n#\n{DRAWN}",
        f"Légende\u00a0: T = arbre, : = éboulis, D = porte secrète\n```\n{DRAWN}```\n",
        f"[legend]\n'T': Pillar\n':': Difficult ground\n'D': Door\n[map]\n{DRAWN}",
        f"{DRAWN}T=wall :=rubble D=door",
        "# a-z and A-Z can be used for a monster\n# T - tree\n# + - door\nrows:3\nD:##T##\nD:#k~B+\nD:#####\n",
        "  # # # # #\n  # . ~ . +\n  # # # # #\n",
        "#\t#\t#\t#\t#\n#\t.\t~\t.\t+\n\t#\t#\t#\t\n",
        "┌───┐\n\n│@~>+\n\n└───┘\n",
        "Exported 2024-03-01\n ###\n#.~.+\n##\n",
    ],
    ids=lambda text: text[:14],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_same_room_as_people_draw_it(read, text, encoding):
    assert read(text.replace("\n", "\r\n"), encoding).rows == ROOM
    assert looks_like_a_map(text.encode(encoding))


def test_windows_1252(read):
    assert read(f"Entrée\nT = arbre\n: = éboulis\nD = porte\n{DRAWN}", "cp1252").rows == ROOM


@pytest.mark.parametrize(
    "legend",
    ["T=wall,:=difficult,D=door", "T=mur :=~ D=porte", ["TX=#", ":=rubble; D=door"], {"T": "#", ":": "~", "D": "door"}],
)
def test_a_legend_as_an_option_outranks_the_files(read, legend):
    assert read(f"T = water\n{DRAWN}", legend=legend).rows == ROOM


def test_a_legend_names_awkward_symbols_open_doors_and_lights(read):
    grid = read("#,= .\n#'*ab", legend=",=floor,==water,space=fog,'=open door,*=torch,a-c=wall")
    assert grid == Grid(["#.wf.", "#+.##"], doors=[Door(cells=((1, 1),), open=True)], lights=[Light((2.5, 1.5))])


def test_a_description_is_read_by_what_it_is_about(read):
    legend = "a = light rubble\nb = bridge over water\nd = rock floor\ne = wall of force\nh = door in the wall\n"
    assert read(f"{legend}#a.b.d.e.h#").rows == ("#~.....F.+#",)


def test_blanks_are_floor_where_there_are_no_dots(read):
    assert read("####\n#  #\n# \n####").rows == ("####", "#..#", "#...", "####")


def test_one_map_of_several_is_chosen(read):
    text = "Cellar\n##\n..\n\nname: L’entrée\nsize: 3\n...\n#.#\n"
    assert read(text, part=1) == read(text, part="CELLAR") == Grid(["##", ".."])
    assert read(text, part="l'entree") == read(text, part="2") == Grid(["...", "#.#"])
    for part, cause in ((None, r"2 maps: 1 'Cellar' \(line 2\).*--part"), ("celar", "mean 'Cellar'"), (3, "no map 3")):
        with pytest.raises(FileError, match=cause):
            read(text, part=part)


def test_moving_ai(read):
    assert read(MOVING_AI).rows == read("A title\n" + MOVING_AI.replace("\n", " \r\n\r\n")).rows == ("..##", "#~w.")
    assert read(MOVING_AI, legend="T=difficult").rows[1] == "~~w."
    assert looks_like_a_map(MOVING_AI.encode())


def test_donjon(read):
    label, room_id = ord("7") << 24, 3 << 6
    cells = [[0, 16, 2 | label | room_id, 4], [0x20004, 0x100004, 0x200004, 0x10004], [0x400004]]
    text = json.dumps({"cells": cells, "rooms": [None], "settings": {"n_rows": 99}})
    assert read(text).rows == ("##..", "++p.", ".###")
    assert len(read(text, legend="p=door").doors) == 3
    assert read(json.dumps({"cell_bit": {"room": 1, "door": 2}, "cells": [[0, 1, 2]]})).rows == ("#.+",)
    assert looks_like_a_map(text.encode())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Title\n\n  ####\n  #.X$\n", r"line 4, column 5: unknown symbol 'X' \(also \$\).*--legend 'X=wall,\$=floor'"),
        ("@@@\n@.@", "line 1, column 1: .*@=wall"),
        ("#########\n#goblins#\n#########", "line 2, column 4: unknown symbol 'b'"),
        ("g = goblin\n#.g#\n####", "line 2, column 3: the legend calls 'g' 'goblin'.*g=floor"),
        ("#.\n" * 1025, "2 x 1025 squares; the limit"),
        ("#\n" * 100_001, "limit of 100,000 lines"),
        (MOVING_AI[:-5], "1 rows, but the header says `height 2`"),
        (MOVING_AI[:-2], "line 6 has 3 squares"),
        (MOVING_AI + "....", "line 7: .*the rows go on"),
        (MOVING_AI.replace("W", "?"), r"line 6, column 3: unknown symbol '\?'"),
        (MOVING_AI.replace("4", "99999"), "limit is 1024"),
        (MOVING_AI.replace("height 2\n", ""), "gives its `height`"),
        ("version 1\n0\tmaps/a.map\t4\t2\t0\t0\t1\t1\t1.4\n", r"read the \.map file"),
        ('{"cells": []}', "0 x 0 squares"),
        ('{"cells": [["rock"]]}', r"donjon map: .*cells\[0\]\[0\]"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_maps_are_refused_with_the_place_and_a_fix(read, text, cause):
    with pytest.raises(FileError, match=f"map: .*{cause}"):
        read(text)


@pytest.mark.parametrize(
    ("legend", "cause"), [("T=wal", "mean 'wall'"), ("T", "SYMBOLS=KIND"), (3, "3"), ({1: "#"}, "keys")]
)
def test_a_bad_legend_is_refused(read, legend, cause):
    with pytest.raises(InvalidValueError, match=cause):
        read("..", legend=legend)


@given(st.text("#.#. \n\n\t=:-Ta'D,;<{[é…wall", max_size=60))
def test_any_text_is_read_or_refused(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any-text"
    path.write_text(text, encoding="utf-8")
    looks_like_a_map(path.read_bytes())
    with suppress(StonegazeError):
        read_map(path)


@pytest.mark.parametrize(
    "text",
    [
        "   01234\n 8 #####\n 9 #.~.+\n10 #####\n",
        "  A B C D E\n1 # # # # #\n2 # . ~ . +\n3 # # # # #\n  A B C D E\n",
        'CELLAR = [\n    "#####",\n    "#.~.+",\n    "#####",\n]\n',
        json.dumps(ROOM),
        "# Cellar\n```\n#####\n#.R.+\n#####\n```\n| Symbol | Meaning |\n|---|:--|\n| `R` | Rubble |\n",
        "Le\u0301gende : X = mur\n\x1b[31mXXXXX\x1b[0m\nX.~.+\nXXXXX\n",
        "⬛⬛⬛⬛⬛\n⬛⬜~⬜🚪\n⬛⬛⬛⬛⬛\n",
    ],
    ids=["rulers", "lettered columns", "source code", "a JSON list", "a legend in a table", "a terminal", "emoji"],
)
def test_what_stands_round_the_rows_is_no_part_of_them(read, text):
    assert read(text).rows == ROOM
    assert looks_like_a_map(text.encode())


def test_a_donjon_tsv_export(read):
    assert read("\t\tDST\t\r\n\tF\tSUU\tDPR\r\n\tDB\t\t\r\n").rows == ("##+#", "#..p", "#+##")
