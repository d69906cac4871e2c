"""Driving a scene without a terminal."""

import re
import textwrap
import time
from copy import copy
from functools import cache

from termgrid import Canvas, Glyphs, Scene
from termgrid.cli.options import parse_options
from termgrid.cli.registry import load_scene
from termgrid.cli.starting import settings_of, starter
from termgrid.player.events import Key
from termgrid.player.player import Player
from termgrid.player.settings import Display, Settings
from termgrid.scene import Launch

KEY_NAME = re.compile(
    "((ctrl|alt|shift)-)+.+|space|enter|escape|backspace|delete|tab|home|end"
    "|(page-)?(up|down)|left|right"
)


def picture(text, margin=None):
    """The lines of an indented, triple-quoted drawing. Give `margin` if it starts with spaces."""
    if margin:
        return [line[margin:] for line in text.split("\n")[1:-1]]
    return textwrap.dedent(text).strip("\n").split("\n")


class Clock:
    def __init__(self):
        self.now = 100.0

    def __call__(self):
        return self.now


class Counter(Scene):
    """A scene that shows its frame number. With a clock, each step takes `cost` seconds."""

    def __init__(self, length=None, clock=None, cost=0):
        self.frame, self.length, self._clock, self._cost = 0, length, clock, cost

    def seek(self, frame):
        if self._clock:
            self._clock.now += self._cost * abs(frame - self.frame)
        self.frame = frame

    def draw(self, canvas):
        canvas.text(0, 0, f"at {self.frame}")


# Building a parser takes longer than most scenes take to open.
_parsed = cache(parse_options)


def launch_of(name, *arguments):
    scene_class = load_scene(name)
    options = copy(_parsed(name, scene_class, tuple(map(str, arguments))))
    return scene_class, Launch(options, scene_class.samples(), animated=True)


def open_scene(name, *arguments):
    scene_class, launch = launch_of(name, *arguments)
    return scene_class.open(launch)


def watch(name, *arguments, size=(80, 24), paused=True):
    """A player, paused by default, as the command line would start it."""
    scene_class, launch = launch_of(name, *arguments, *(["--paused"] if paused else []))
    scene = scene_class.open(launch)
    return press(starter(scene, settings_of(scene, launch))(Display(*size), time.monotonic))


def player_of(scene, size=(50, 14), clock=None, **settings):
    settings = Settings(**{"paused": True, **settings})
    return Player(scene, settings, Display(*size), clock or Clock())


def key(spelling):
    """Return the `Key` event for a key name in `Binding` syntax."""
    *held, name = re.split("(?:(?<=ctrl)|(?<=alt)|(?<=shift))-", spelling)
    return Key("space" if name == " " else name, **dict.fromkeys(held, True))


def press(player: Player, *events):
    """Send named keys, other events or typed characters, and wait for their work to finish."""
    for event in (None, *events):
        is_typing = isinstance(event, str) and not KEY_NAME.fullmatch(event)
        for each in event if is_typing else [event]:
            if each is not None:
                player.handle(key(each) if isinstance(each, str) else each)
            while player.paused and player.wait_time() == 0:
                player.update()
    return player


def play(playback, clock, seconds):
    """Advance the fake clock as the event loop would, and return the number of redraws."""
    end, pictures = clock.now + seconds, 0
    while (wait := playback.wait_time()) is not None and clock.now + wait <= end + 1e-6:
        clock.now += wait
        pictures += playback.update()
    return pictures


def screen(player):
    return player.draw().lines()


def shown(player):
    return "\n".join(screen(player))


def drawn(scene, width=80, height=23, glyphs=Glyphs.ASCII):
    canvas = Canvas(width, height, glyphs)
    scene.draw(canvas)
    return canvas.lines(), canvas.styles.tolist()
