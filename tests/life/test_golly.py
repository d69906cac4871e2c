"""An installed Golly, here a small imitation of one, and Golly's zip files."""

import zipfile

import pytest

from termgrid.cli.menu.scene import Menu, scene_items
from termgrid.life.formats import archive
from termgrid.life.golly import places
from tests.support import player_of, press, shown, watch

RULE = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
FADING = "x = 1, y = 1, rule = Fade\nA!\n"
DIAGRAM = (
    '<center><table><tr><td><pre><a href="lexpatt:">\n{}\n</a></pre></td></tr></table></center>'
)
PAGE = f"""<hr>
<p><a name=z>:</a><b>zigzag</b> (p2) A <a href="#x">made-up</a> shape &amp; its text.
{DIAGRAM.format("OO.O")}
<p>Another paragraph.{DIAGRAM.format("O")}
<p><a name=zz>:</a><b>ZZ</b> = <a href="#z">zigzag</a>
<p><a name=zone>:</a><b>zone</b> A term with no diagram.
<hr>Links"""


@pytest.fixture
def golly(tmp_path, monkeypatch):
    root = tmp_path / "golly-9"
    files = {"Rules/Fade.rule": RULE, "Help/Lexicon/lex_z.htm": PAGE, "Patterns/A/wisp.rle": FADING}
    files["Rules/BriansBrain.rule"] = RULE
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    monkeypatch.setenv("TERMGRID_GOLLY", str(root))
    return root


def test_golly_is_found_in_default_location(run, golly, monkeypatch):
    monkeypatch.delenv("TERMGRID_GOLLY")
    monkeypatch.setattr(places, "_DEFAULT_INSTALL_DIRS", [str(golly.with_name("[Gg]olly*"))])
    assert run("life", "zigzag", "--json").json["population"] == 3


def test_builtin_rules_take_precedence_over_golly_rules(run, file, golly):
    assert run("life", file(FADING), "--json").json["rule"] == "Fade"
    assert run("life", "glider", "--rule", "BriansBrain", "--json").json["rule"] == "/2/3"


def test_missing_rule_error_links_to_golly_download(run, file):
    assert "golly.sourceforge.io" in run("life", file(FADING)).refusal
    assert "rule file" in run("life", "glider", "--rule", "Nobili32").refusal


@pytest.mark.parametrize("name", ["wisp", "wisp.rle"])
def test_golly_patterns_open_by_name(run, golly, name):
    assert run("life", name, "--json").json["rule"] == "Fade"


@pytest.mark.parametrize("name", ["Zigzag", "zz"])
def test_lexicon_entry_opens_with_description_and_credit(golly, name):
    player = watch("life", name)
    assert "first of the entry's 2 diagrams" in shown(player)
    text = shown(press(player, "d"))
    assert "A made-up shape & its text." in text and "Another paragraph." in text
    assert "Stephen A. Silver" in text and "Links" not in text


def test_menu_stamps_and_suggestions_include_golly_patterns(run, golly):
    assert "wisp.rle" in shown(press(player_of(Menu(scene_items()), (80, 24)), "wis"))
    assert "zigzag: enter places" in shown(press(watch("life", "glider"), "e/zigz", "enter"))
    assert "did you mean 'zigzag'" in run("life", "zigzog").refusal
    assert run("life", "zone").code == 2


@pytest.fixture
def zipped(tmp_path):
    def zipped(members):
        with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as file:
            for name, text in members.items():
                file.writestr(name, text)
        return tmp_path / "a.zip"

    return zipped


def test_zip_opens_with_bundled_rule_without_running_script(run, zipped, tmp_path):
    script = f"open({str(tmp_path / 'ran')!r}, 'w')"
    path = zipped({"__MACOSX/._a.rle": "\0", "a.rle": FADING, "R/Fade.rule": RULE, "a.py": script})
    result = run("life", path, "--at", 1, "--save", "-")
    assert "B!" in result.out and "@TABLE" in result.out and "not run" in result.err
    assert sorted(each.name for each in tmp_path.iterdir()) == ["a.zip"]


def test_zip_member_can_be_selected_by_path(run, zipped):
    path = zipped({"a.rle": "o!", "more/b.rle": "3o!"})
    assert "opened the first of 'a.rle', 'b.rle'" in run("life", path).err
    assert run("life", f"{path}/b.rle", "--json").json["population"] == 3
    assert "has no pattern 'c.rle'" in run("life", f"{path}/c.rle").refusal


def test_invalid_zip_is_rejected_with_reason(run, zipped, monkeypatch):
    assert "only a script" in run("life", zipped({"a.lua": ""})).refusal
    path = zipped({"a.rle": FADING, "Fade.rule": RULE})
    monkeypatch.setattr(archive, "MAX_BYTES", len(RULE))
    assert "unpacked, it is over the limit" in run("life", path).refusal
    path.write_bytes(path.read_bytes()[:60])
    assert "damaged" in run("life", path).refusal
