"""Seeded monkey testing: keys, pastes, the mouse and resizes, as bytes from a terminal."""

import random

import pytest

from termgrid.cli.menu.scene import Menu, scene_items
from termgrid.player.events import Key
from termgrid.player.settings import Display
from termgrid.terminal.keyboard import Keyboard
from termgrid.terminal.painter import Painter
from tests.graphics.test_camera import Maze
from tests.support import Clock, key, open_scene, player_of
from tests.test_contract import SCENES

OPENERS = {" ".join(command): lambda c=command: open_scene(*c) for command in SCENES}
OPENERS |= {"menu": lambda: Menu(scene_items()), "plug-in": lambda: Maze(length=140)}
LIGHT_ITEMS = [item for item in scene_items() if item.name in ("glider", "example")]
MODAL = {
    command: lambda command=command: open_scene(*command.split())
    for command in (
        *("life xq4_153 --field 12x9 --rule 345/2/4", "sled example", "sled example --check 18"),
        *(f"frogger five-lanes {how}" for how in ("", "--play", "--moves ^^^^^^")),
        "play heat --record unused.cast --frames 3",
    )
} | {"menu": lambda: Menu(LIGHT_ITEMS), "plug-in": OPENERS["plug-in"]}
SEQUENCES = {
    **{"enter": "\r", "escape": "\x1b", "space": " ", "tab": "\t", "backspace": "\x7f"},
    **{"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"},
}
PASTES = [
    "#N Blocks\rx = 5, y = 2, rule = B3/S23\r2ob2o$2ob2o!\r",
    *("s\ry", "cells\r", "yes\r", "q\ry\r", ".O.\r..O\rOOO", "漢字\x1b[31m\x07", "^^<>v"),
]


def random_input(rng, player):
    own = [name for binding in player.scene.bindings() for name in binding.keys]
    shared = [*".,.rv?g1yn+-zxs", "enter", "enter", "escape", "space", "tab", "backspace"]
    name, paste = rng.choice([*own, *own, *shared]), rng.choice(PASTES)
    button, x, y = rng.choice([0, 0, 32, 35, 64, 65]), rng.randrange(1, 99), rng.randrange(1, 30)
    inputs = [
        SEQUENCES.get(name, name[0]),
        SEQUENCES.get(name, name[0]) * 70 if name in "zxhjkl" else "\x1b[1;2A",
        f"\x1b[<{button};{x};{y}{rng.choice('MMm')}",
        f"\x1b[200~{paste}\x1b[201~",
        paste,
    ]
    return rng.choices(inputs, weights=[30, 1, 8, 2, 2])[0].encode()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".part"}


def settle(player, clock):
    """Advance the clock through three player updates, which bounds the work done."""
    for _ in range(3):
        clock.now += 0.04
        player.update()


@pytest.mark.parametrize(("seed", "name"), list(enumerate(OPENERS)))
def test_random_input_never_crashes_or_writes_files_without_confirmation(
    name, seed, file, monkeypatch
):
    folder = file("precious", "pattern.rle").parent
    file("precious", "moves.txt")
    monkeypatch.chdir(folder)
    rng, clock, keyboard, painter = (
        random.Random(seed),
        Clock(),
        Keyboard("xterm", "utf-8"),
        Painter(256),
    )
    random.seed(seed)
    player = player_of(OPENERS[name](), (80, 24), clock)
    for _ in range(300):
        if rng.random() < 0.04:
            player.display = Display(*rng.choice([(80, 24), (1, 1), (9, 3), (41, 12), (170, 50)]))
        size, player.display = player.display, Display(200, 24)
        notice, player.display = "".join(player.draw().lines()[-4:]), size
        keyboard.feed(random_input(rng, player), now=0)
        keyboard.settle()
        events, before = list(keyboard.events), contents(folder)
        while keyboard.events:
            player.handle(keyboard.events.popleft())
        settle(player, clock)
        sent = painter.paint(player.draw())
        assert "\x07" not in sent and "\x1b[31m" not in sent
        if (after := contents(folder)) != before:
            overwrote = any(after.get(each) != content for each, content in before.items())
            question, answer = ("Overwrite", "y") if overwrote else ("save as", "enter")
            assert question in notice and events == [Key(answer)]
    assert not getattr(getattr(player.scene, "choice", None), "failure", "")


class TickingClock(Clock):
    """A clock that advances on every read, so long jobs are still running at the next key."""

    def __call__(self):
        self.now += 0.005
        return self.now


def mode_of(player):
    """Return a value identifying the player's mode: its bound keys, dialog and pending waits."""
    if player._dialogs:
        return type(player._dialogs[-1]).__name__, bool(player.scene.linger())
    keys = frozenset(name for each in player.scene.bindings() for name in each.keys)
    waits = bool(player._jobs), bool(player._playback.moment.lingering)
    return (
        (keys, waits) if waits[0] else (keys, waits, player.paused, player._camera_keys.has_moved)
    )


def keys_of(player):
    bound = (name for layer in player.layers() for each in layer.bindings for name in each.keys)
    return dict.fromkeys([*bound, *SEQUENCES, "y", "n", "1", "ctrl-u", "delete"])


@pytest.mark.parametrize("name", MODAL)
def test_no_key_crashes_in_any_reachable_mode(name, tmp_path, monkeypatch):
    """Each key is pressed in a new player. Whatever mode it leads to is then explored too."""
    monkeypatch.chdir(tmp_path)

    def after(keys):
        player = player_of(MODAL[name](), (64, 14), TickingClock(), paused=False)
        for each in keys:
            player.handle(key(each))
            player.update()
        return player

    ways, seen = [()], {mode_of(after(()))}
    for way in ways:
        for each in keys_of(after(way)):
            player = after((*way, each))
            if not player.finished and (mode := mode_of(player)) not in seen:
                seen.add(mode)
                ways.append((*way, each))
            assert len(player.draw().lines()) == 14
    assert len(ways) > 2
