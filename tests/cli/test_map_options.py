import json

import pytest

HALL = ["T" * 16, *["T" + "." * 14 + "T"] * 8, "T" * 16]
TILES = [7 if cell == "T" else 1 for row in HALL for cell in row]
SIZE = {"width": 16, "height": 10}
LAYER = {"type": "tilelayer", "name": "Cave", "data": TILES, **SIZE}


@pytest.fixture
def run(stonegaze):
    def run(*args):
        code, out, err = stonegaze("run", "temple", "--seed", 1, *args)
        return code, out + err

    return run


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("\n".join(HALL), ["--legend", "T=wall"]),
        ("\n".join(["T = tree", "Closet", "..", "Great hall", *HALL]), ["--part", "great hall"]),
        (json.dumps({"tilewidth": 8, "tileheight": 8, "layers": [LAYER], **SIZE}), ["--blocking", "7"]),
    ],
    ids=["legend", "part", "blocking"],
)
def test_a_refusal_names_the_option_with_which_the_fight_then_runs(run, tmp_path, text, option):
    (tmp_path / "hall").write_text(text)
    code, said = run("--map", tmp_path / "hall")
    assert (code, option[0] in said) == (2, True)
    code, said = run("--map", tmp_path / "hall", *option)
    assert (code, "The fight is over" in said) == (0, True)
    assert "name it with --map" in run(*option)[1]
