"""Going back and forth between the menu and its scenes, on one terminal session."""

import gc
import time

from termgrid.cli.commands import start_player
from termgrid.cli.menu.scene import Menu
from termgrid.graphics.glyphs import Glyphs
from termgrid.player.player import Player
from termgrid.terminal.loop import play
from termgrid.terminal.session import open_session


def browse() -> None:
    menu, glyphs = Menu(), Glyphs.ASCII
    with open_session() as session:
        while True:
            chooser = Player(menu, time.monotonic, session.display, glyphs=glyphs)
            chooser.go_to(0)
            play(session, chooser)
            if not menu.wants_to_play:
                return
            menu.wants_to_play, glyphs = False, chooser.glyphs
            with menu.choice.guarded():
                player = start_player(*menu.choice.open(), session.display)
                player.glyphs = glyphs
                play(session, player)
                glyphs = player.glyphs
                del player
            gc.collect()  # a player and its keys refer to each other, and hold the scene
