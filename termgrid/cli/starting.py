"""Building a `Player` from a scene and its command-line options."""

from collections.abc import Callable
from functools import partial

from termgrid.files.source import complete_path
from termgrid.graphics.glyphs import (
    GLYPH_CHOICES,
    Glyphs,
)
from termgrid.player.player import Player
from termgrid.player.settings import Display, Settings
from termgrid.scene import Launch, Scene
from termgrid.scene.seeking import Clock, start_frame


def settings_of(scene: Scene, launch: Launch) -> Settings:
    """Return the player's settings for the options that the scene was launched with."""
    options = launch.options
    return Settings(
        fps=options.fps,
        start=start_frame(scene, launch.start_at),
        frames=launch.frames_to_play,
        paused=launch.starts_paused,
        loops=bool(options.plays_in_a_loop),
        glyphs=GLYPH_CHOICES[options.glyphs or Glyphs.ASCII.value],
        mouse=not options.leaves_mouse,
        input_files=launch.input_files,
        note="; ".join(launch.hints + launch.notes),
    )


def starter(scene: Scene, settings: Settings) -> Callable[[Display, Clock], Player]:
    """Return a factory that the main loop calls with a display and a clock to make a `Player`."""
    return partial(Player, scene, settings, complete_path=complete_path)
