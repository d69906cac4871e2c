"""The whole program in a real pseudo-terminal, on each of the two consoles."""

import base64
import os
import re
import select
import signal
import sys
import termios
import time

import psutil
import pytest

from termgrid.files.source import bundled_folder
from termgrid.graphics.style import BACKGROUND_BITS
from termgrid.vt.emulator import Emulator
from tests.pty_app import ALTERNATE_SCREEN, MOUSE, PASTE, TIMEOUT

GLIDER = bundled_folder("seeds") / "glider.txt"
PAUSED_GLIDER = ("life", "glider", "--paused")
COLOR = rb"\x1b\[[0-9;]*[34][0-8][0-9;]*m"
NAMES_KEYS = """
from termgrid import Binding
from tests.support import Counter
class Plugin(Counter):
    def bindings(self):
        return [Binding(["up", "shift-tab"], "", lambda controls, key: controls.say(f"got {key}"))]
"""
TAIL = """
import os
from tests.support import Counter
class Plugin(Counter):
    def __init__(self):
        super().__init__(length=0)
        self.reads, self.fifo = [], os.open({fifo!r}, os.O_RDWR)
    def awaited_descriptor(self):
        return self.fifo
    def on_readable(self, controls):
        self.reads.append(os.read(self.fifo, 99).decode())
    def draw(self, canvas):
        canvas.text(0, 0, str(self.reads))
"""
BLOCKS = "#N Blocks\rx = 5, y = 2, rule = B3/S23\r2ob2o$2ob2o!"


@pytest.fixture(autouse=True, params=["posix", "portable"])
def console(request, monkeypatch):
    monkeypatch.setenv("TERMGRID_CONSOLE", request.param)
    return request.param


@pytest.mark.parametrize("controlling", [True, False])
def test_keys_work_when_stdin_is_redirected(terminal, controlling):
    with GLIDER.open() as pattern:
        app = terminal("life", stdin=pattern, controlling=controlling)
    app.see(r"gen [1-9].* 10 fps").send("+")
    app.see("15 fps").send("--")
    app.see(r" 5 fps").send("q")
    assert app.exit_code() == 0
    assert app.is_restored()


def test_whole_life_field_fits_80x24_terminal_in_ascii(terminal, file):
    edge = "O" + "." * 78 + "O\n"
    app = terminal("life", file(edge + "\n" * 23 + edge), "--paused").see("help")
    corners = '"' + " ." * 38 + '  "'
    assert (app.lines[0], app.lines[22]) == (corners, corners.replace('"', "o"))
    assert (
        app.lines[23]
        == " gen 0 | 10 fps | paused | pop 4 | input.txt".ljust(52) + "v glyphs  +/- speed  ? help"
    )
    assert app.output.isascii()


def test_startup_sends_no_queries_and_keeps_typeahead(terminal):
    app = terminal(*PAUSED_GLIDER)
    app.send("...")
    app.see("gen 3 ")
    assert not re.search(rb"\x1bP|\x1b\[[>?]?[0-9;]*(c|n|\$p|q)", app.output)


def test_paused_scene_writes_nothing(terminal):
    app = terminal(*PAUSED_GLIDER).see("help")
    assert app.goes_quiet()


@pytest.mark.parametrize("arrow", ["\x1b[C", "\x1bOC"])
def test_arrows_work_in_normal_and_application_cursor_mode(terminal, plugin, arrow):
    plugin("count", "from tests.support import Counter as Plugin")
    app = terminal("count", "--paused").see("at 0")
    app.send(arrow * 2)
    app.see("at 2")
    assert "frame 2 " in app.lines[-1]


def test_resize_while_paused_repaints_without_artifacts(terminal):
    app = terminal(*PAUSED_GLIDER).see("help")
    before = app.lines
    app.resize(170, 40)
    app.until(lambda: "help" in app.lines[39])
    assert app.text.count("[]") == 5
    for size in (1, 1), (3, 2), (80, 24):
        app.resize(*size)
    app.until(lambda: app.lines == before)


def test_zero_size_pty_defaults_to_80x24(terminal):
    app = terminal(*PAUSED_GLIDER, size=(0, 0)).see("help")
    assert app.lines[23].endswith("? help")


def test_ctrl_c_exits_130(terminal):
    app = terminal("life", "glider").see("gen")
    app.send("\x03")
    assert app.exit_code() == 130
    assert app.is_restored() and b"Traceback" not in app.output


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT])
def test_signals_restore_terminal(terminal, number):
    app = terminal("life", "glider").see("gen")
    assert not app.is_restored()
    app.process.send_signal(number)
    assert app.exit_code() == 128 + number
    assert app.is_restored()


@pytest.mark.parametrize("controlling", [True, False])
def test_hangup_exits_with_sighup_status(terminal, controlling):
    app = terminal(*PAUSED_GLIDER, controlling=controlling).see("help")
    app.hang_up()
    assert app.process.wait(TIMEOUT) == 128 + signal.SIGHUP


@pytest.mark.parametrize("resume", ["fg", "bg; sleep 0.3; fg"])
def test_ctrl_z_restores_shell_and_fg_resumes_input(terminal, resume):
    app = terminal("-i", command=["sh"], env={"PS1": "ready> ", "ENV": ""}).see("ready>")
    app.send(f"'{sys.executable}' -m termgrid life glider --paused\n")
    app.see("gen 0").send("\x1a")
    app.until(lambda: b"Stopped" in app.output and not app.has_mode(ALTERNATE_SCREEN))
    assert app.emulator.screen().cursor
    app.send(f"{resume}\n")
    app.until(lambda: app.has_mode(ALTERNATE_SCREEN) and "Stopped" not in app.text)
    app.send(".")
    app.see("gen 1 ")
    assert not termios.tcgetattr(app.master)[3] & termios.ECHO


def test_invalid_bytes_and_long_paste_do_not_disrupt_player(terminal):
    app = terminal(*PAUSED_GLIDER).see("help")
    app.send(b"\xff\xfe\x80\x1b[99;99q\x1bP>|q\x1b\\\x1b[<999;1;1M\x1b[M q \x00" + "é€".encode())
    app.send("w" * 4000 + ".")
    app.see("pasted").send(".")
    app.see("gen 1 ")
    assert app.process.poll() is None and "paused" in app.text


def test_lone_escape_closes_help(terminal):
    app = terminal(*PAUSED_GLIDER).see("help")
    app.send("?")
    app.see("shows all keys").send("\x1b")
    app.until(lambda: "shows all keys" not in app.text)
    assert "Glider" in app.text


def test_no_color_removes_only_colour(terminal):
    colored = terminal(*PAUSED_GLIDER).see("help")
    plain = terminal(*PAUSED_GLIDER, env={"NO_COLOR": "1"}).see("help")
    assert re.search(COLOR, colored.output) and not re.search(COLOR, plain.output)
    assert plain.lines == colored.lines and plain.has_mode(ALTERNATE_SCREEN)


def test_plain_style_uses_default_terminal_background(terminal):
    def backgrounds():
        return set((app.emulator.screen().styles & BACKGROUND_BITS).flat)

    app = terminal(*PAUSED_GLIDER).see("help")
    app.until(lambda: len(backgrounds()) > 1)
    app.send("a")
    app.until(lambda: backgrounds() == {0})
    assert "OOO" in app.text


def test_ascii_terminal_overrides_glyphs_option(terminal):
    app = terminal(*PAUSED_GLIDER, "--glyphs", "blocks", env={"PYTHONIOENCODING": "ascii"})
    app.see("help").send("v")
    app.see("ASCII only")
    assert app.output.isascii() and "OOO" in app.text


@pytest.mark.parametrize("name", ["dumb", ""])
def test_dumb_terminal_gets_printed_output(terminal, name):
    app = terminal("life", "glider", env={"TERM": name})
    assert app.exit_code() == 0
    assert b"\x1b" not in app.output and b".OOO." in app.output and b"TERM" in app.output


@pytest.mark.parametrize("name", ["linux", "vt100"])
def test_screen_is_cleared_on_exit_without_alternate_screen(terminal, name):
    app = terminal(*PAUSED_GLIDER, env={"TERM": name}).see("help")
    app.send("q")
    assert app.exit_code() == 0
    assert app.text.strip() == "" and app.is_restored() and b"38;5" not in app.output


def test_scene_crash_restores_terminal_and_prints_one_line(terminal, plugin):
    source = "class Plugin(Counter):\n    def status(self): return [str(1 // (2 - self.frame))]"
    plugin("bomb", f"from tests.support import Counter\n{source}")
    app = terminal("bomb", "--paused").see("at 0")
    app.send("..")
    assert app.exit_code() == 70
    last_output = app.output.rpartition(b"\x1b[?1049l")[2]
    assert b"ZeroDivisionError" in last_output and last_output.count(b"\n") == 1
    assert app.is_restored()


@pytest.mark.parametrize("paste", [f"\x1b[200~{BLOCKS}\x1b[201~", BLOCKS])
def test_paste_is_never_interpreted_as_keys(terminal, file, monkeypatch, paste):
    old = file("precious", "pattern.rle")
    monkeypatch.chdir(old.parent)
    app = terminal("sled", "example", "--paused").see("help")
    assert app.has_mode(PASTE)
    app.send(paste)
    app.see("no use for pasted text")
    assert "frame 0 " in app.lines[-1]
    life = terminal(*PAUSED_GLIDER).see("help")
    life.send(paste)
    life.see("(?i)pasted")
    assert "pop 5" in life.lines[-1] and old.read_text() == "precious"


def test_short_key_burst_does_not_confirm_prompts(terminal, file, monkeypatch):
    old = file("precious", "pattern.rle")
    monkeypatch.chdir(old.parent)
    app = terminal(*PAUSED_GLIDER).see("help")
    app.send("s\ry")
    app.see("save as: pattern.rley").send("\x7f")
    app.see("save as: pattern.rle\n").send("\r")
    app.see("Overwrite").send("yes")
    while app.goes_quiet() and "Overwrite" in app.text:  # until an n arrives by itself
        app.send("n")
    assert old.read_text() == "precious" and list(old.parent.iterdir()) == [old]


def test_tab_completes_path(terminal, file, monkeypatch):
    monkeypatch.chdir(file("", "favourite.rle").parent)
    app = terminal(*PAUSED_GLIDER).see("help")
    app.send("sfa\t")
    app.see("save as: favourite.rle")


def test_escape_sequence_bytes_are_not_interpreted_as_keys(terminal):
    app = terminal(*PAUSED_GLIDER).see("help")
    before = app.lines[:-1]
    app.send(b"\x1bc\x1bq\x1bO2P\x1b[M \x84+")
    app.send("+")
    app.see("15 fps")
    assert app.lines[:-1] == before


@pytest.mark.parametrize("variables", [{"LC_ALL": "C"}, {"LC_ALL": "", "LANG": "POSIX"}], ids=str)
def test_c_locale_forces_ascii(terminal, variables):
    variables = {"PYTHONIOENCODING": "", "LC_CTYPE": "", **variables}
    assert (
        terminal(*PAUSED_GLIDER, "--glyphs", "blocks", env=variables).see("help").output.isascii()
    )


@pytest.mark.parametrize("name", ["xterm-mono", "xterm-color", "screen", "xterm", "linux"])
def test_output_does_not_exceed_terminal_colour_depth(terminal, name):
    app = terminal(*PAUSED_GLIDER, env={"TERM": name, "COLORTERM": "truecolor"}).see("help")
    assert not re.search(b"8;[25];", app.output)
    assert bool(re.search(COLOR, app.output)) == ("mono" not in name)


@pytest.mark.parametrize(("name", "promise"), [("xterm-256color", "24bit"), ("xterm-direct", "")])
def test_truecolor_is_used_when_advertised(terminal, name, promise):
    app = terminal(*PAUSED_GLIDER, env={"TERM": name, "COLORTERM": promise}).see("help")
    assert b"38;2;185;95;255" in app.output


def test_key_sequences_are_recognized_under_no_color(terminal, plugin):
    plugin("keys", NAMES_KEYS)
    app = terminal("keys", env={"NO_COLOR": "1"}).see("frame")
    for sequence, name in {"\x1bOA": "up", "\x1b[Z": "shift-tab"}.items():
        app.send(sequence)
        app.see(f"got {name}")


def test_two_byte_character_is_one_key_on_windows(terminal):
    as_on_windows = (
        "import os, sys, termgrid.terminal.console, termgrid.cli; os.name = 'nt';"
        "import termgrid.terminal.portable; os.name = 'posix'; sys.exit(termgrid.cli.main())"
    )
    app = terminal(*PAUSED_GLIDER, command=[sys.executable, "-c", as_on_windows]).see("help")
    app.send("sé")
    app.see("save as: é")


@pytest.mark.parametrize("variables", [{"TERM": "screen", "TMUX": ""}, {"STY": "1.a"}], ids=str)
def test_clipboard_sequence_is_chunked_for_gnu_screen(terminal, variables):
    app = terminal("life", "--random", 0.35, "--seed", 1, "--paused", env=variables).see("help")
    app.send("y")
    pieces = re.findall(rb"(?s)\x1bP(.*?)\x1b\\", app.see("sent").output)
    assert len(pieces) > 1 and max(map(len, pieces)) < 256
    request = re.fullmatch(rb"\x1b]52;c;(.*)\a", b"".join(pieces))
    assert base64.b64decode(request[1]).startswith(b"x = 80, y = 25, rule = B3/S23\n")


def test_wide_character_title_is_aligned(terminal, file):
    app = terminal("life", file("#N グライダー\nbo$2bo$3o!"), "--paused", size=(80, 30)).see("help")
    (title,) = (line for line in app.lines[:-1] if "グライダー" in line)
    assert len(title) == 75 and title.endswith("torus --")


def test_ctrl_z_and_fg_work_when_started_from_script(terminal, file):
    script = file(f"'{sys.executable}' -m termgrid life glider --paused\necho done\n", "run.sh")
    app = terminal("-i", command=["sh"], env={"PS1": "ready> ", "ENV": ""}).see("ready>")
    app.send(f"sh {script}\n")
    for generation in range(5):
        app.see(f"gen {generation} ").send("\x1a")
        app.until(lambda n=generation: app.output.count(b"Stopped") > n)
        app.until(lambda: not app.has_mode(ALTERNATE_SCREEN))
        # The shell prompts as soon as the script stops, sooner than a user could type `fg`.
        jobs = psutil.Process(app.process.pid).children(recursive=True)
        app.until(lambda jobs=jobs: all(job.status() == psutil.STATUS_STOPPED for job in jobs))
        app.send("fg\n")
        app.until(lambda: app.has_mode(ALTERNATE_SCREEN))
        app.send(".")
    app.see("gen 5 ")


def test_double_sigint_restores_terminal_when_output_is_blocked(terminal):
    soup = "--random", 0.4, "--rule", "B34/S34", "--field", "200x60", "--fps", 60
    app = terminal("life", *soup, size=(200, 62)).see("gen")
    while select.select([], [app.slave], [], 0)[1]:
        time.sleep(0.01)
    for _ in range(2):
        app.process.send_signal(signal.SIGINT)
        time.sleep(0.05)
    # The second may come as Python exits, and a shell reports that as 130 too.
    assert app.exit_code() in (130, -signal.SIGINT) and app.is_restored()


def test_huge_window_size_is_clamped(terminal):
    app = terminal(*PAUSED_GLIDER).see("help")
    termios.tcsetwinsize(app.master, (3, 32768))
    app.until(lambda: app.output.count(b"help") == 2)
    app.send("q")
    assert app.exit_code() == 0


def test_no_mouse_option_disables_mouse_reporting(terminal):
    assert terminal(*PAUSED_GLIDER).see("help").has_mode(MOUSE)
    assert not terminal(*PAUSED_GLIDER, "--no-mouse").see("help").has_mode(MOUSE)


@pytest.mark.parametrize(
    ("arguments", "last"), [("life glider --at 10", 14), ("sled example --at 48", 49)]
)
def test_frames_option_exits_after_last_frame(terminal, arguments, last):
    app = terminal(*arguments.split(), "--frames", 5)
    assert app.exit_code() == 0 and app.is_restored()
    emulator = Emulator((80, 24))
    emulator.write(app.output.rpartition(b"\x1b[?1049l")[0].decode())
    assert f" {last} |" in emulator.screen().lines()[-1]


def test_scene_waiting_on_file_descriptor_wakes_when_data_arrives(terminal, plugin, tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    plugin("tail", TAIL.format(fifo=str(fifo)))
    app = terminal("tail").see("waiting")
    assert app.goes_quiet()
    fifo.write_text("news")
    app.see(r"\['news'\]")


def test_termgrid_glyphs_variable_sets_default_glyph_set(terminal):
    kept = {"TERMGRID_GLYPHS": "blocks"}
    assert "▄" in terminal(*PAUSED_GLIDER, env=kept).see("help").text
    assert terminal(*PAUSED_GLIDER, "--glyphs", "ascii", env=kept).see("help").output.isascii()
    assert terminal(*PAUSED_GLIDER, env={"TERMGRID_GLYPHS": "emoji"}).exit_code() == 2
