"""What must hold of the project as a whole."""

import re
import subprocess
import sys
import tomllib
import unicodedata
from pathlib import Path

import pytest
from rule_marks import marked_rules

from stonegaze.formats.rulebook import rules

ROOT = Path(__file__).parents[1]
# Product Identity under the Open Game License, in English and in French. Spelt backwards, to keep it out of here too.
_BACKWARDS = (
    "snogard & snoegnud|snogard dna snoegnud|koobdnah s'reyalp|retsam noegnud|launam retsnom|metsys "
    "02d|smlaer nettogrof|nureaf|yaht fo draziw "
    "der|dragsy|irecrac|anneheg|rotaab|norehca|sunahcem|aipotyb|sdnaltsaeb|aerobra|niap fo ydal|sdeed detlaxe fo "
    "koob|ssenkrad eliv fo koob|redloheb|htuag|relwarc noirrac|ir'ranat|uzetaab|tsaeb "
    "recalpsid|iknayhtig|iarezhtig|reyalf dnim|dihtilli|kluh rebmu|it "
    "nauy|daals|neniaknedrom|ybgib|resnet|ekulito|dnumoel|flem|ahsat|drave|jimward|lutsyn|snogard & snojnod|snogard"
    " te snojnod|srueuoj sed leunam|ertiam ud ediug|nojnod ud ertiam|sertsnom sed leunam|seilbuo semuayor|srueluod "
    "sed emad|liœnnaryt|lieonnaryt|tnapmar drangorahc|etnaspilce eteb|latnem ruellegalf|xuatnem sruellegalf|serbmo "
    "sed etnodotsam|sehcor sed erbmo"
)
PROTECTED = [*_BACKWARDS[::-1].split("|"), "&".join("dd"), "n".join("dd")]


def folded(text):
    plain = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return re.sub(r"[\s_-]+", " ", re.sub("[\u0300-\u036f]", "", plain))


def protected_names_in(text):
    return re.findall(rf"\b(?:{'|'.join(map(re.escape, PROTECTED))})s?\b", folded(text))


def our_text_files():
    folders = [p for p in ROOT.iterdir() if p.is_dir() and not re.match(r"\.|build|dist|venv|.*egg-info", p.name)]
    paths = [*ROOT.iterdir(), *(path for folder in folders for path in folder.rglob("*"))]
    return [path for path in paths if path.suffix in (".py", ".toml", ".md", ".svg", ".json")]


def test_no_file_uses_product_identity():
    assert len(our_text_files()) > 100
    found = {str(path): protected_names_in(path.read_text(encoding="utf-8")) for path in our_text_files()}
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize("backwards", ["sreyalF dniM", "liœnnaryT", "snogarD & snojnoD", "nûreaF"])
def test_the_ban_sees_through_case_accents_and_plurals(backwards):
    assert protected_names_in(f"a {backwards[::-1]}.")


def test_every_built_rule_has_a_test_and_every_mark_names_a_built_rule():
    assert {rule.id for rule in rules() if rule.code} ^ marked_rules() == set()


def test_every_rule_but_the_narrative_ones_has_code():
    assert [rule.id for rule in rules() if rule.kind != "narrative" and not rule.code] == []


def test_every_folder_of_the_package_ships():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    shipped = settings["tool"]["setuptools"]["package-data"]["stonegaze"]
    folders = {"assets", *(path.parent.name for path in ROOT.glob("*/__init__.py"))}
    assert {f"{folder}/**" for folder in folders} <= set(shipped)


def test_a_fight_needs_only_esper_and_msgspec_even_beside_a_hosts_own_modules(tmp_path):
    (tmp_path / "engine.py").write_text("raise ImportError('the host engine was imported')")
    (tmp_path / "components").mkdir()
    (tmp_path / "components" / "__init__.py").write_text("raise ImportError('the host components were imported')")
    script = """if True:
        import sys, stonegaze
        fight = stonegaze.stage("temple", seed=1)
        print(fight.log(fight.do(fight.suggest()), lang="fr"))
        sys.exit(sorted({"pygame", "typer", "rich", "numpy"} & sys.modules.keys()) or 0)
    """
    result = subprocess.run([sys.executable, "-X", "utf8", "-c", script], cwd=tmp_path, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
