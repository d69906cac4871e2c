"""Going back and forth between the menu and its scenes, on one terminal session."""

import gc

from termgrid.cli.commands import settings_of, starter
from termgrid.cli.menu.scene import Menu, scene_items
from termgrid.cli.options import preferred_glyphs
from termgrid.cli.rescue import rescuing
from termgrid.files.streams import holding_prints
from termgrid.graphics.glyphs import Glyphs
from termgrid.player.settings import Settings
from termgrid.terminal.loop import run
from termgrid.terminal.session import Session, open_session


def browse() -> None:
    items, glyphs = scene_items(), preferred_glyphs()
    with holding_prints("stdout", "stderr"), open_session() as session:
        menu = Menu(items)
        while True:
            chooser = run(session, starter(menu, Settings(glyphs=glyphs, has_timeline=False)))
            if not menu.wants_to_play:
                return
            menu.wants_to_play, glyphs = False, chooser.glyphs
            with menu.choice.guarded():
                glyphs = _play_choice(menu, session, glyphs)
            gc.collect()  # a player and its keys refer to each other, and hold the scene


def _play_choice(menu: Menu, session: Session, glyphs: Glyphs) -> Glyphs:
    """Return the glyph set that the person ended with."""
    scene, launch = menu.choice.open()
    settings = settings_of(scene, launch)._replace(glyphs=glyphs)
    with rescuing(scene):
        glyphs = run(session, starter(scene, settings)).glyphs
    scene.wind_up()
    return glyphs
