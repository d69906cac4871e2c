"""Switching between menus and scenes within one terminal session."""

import gc
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from termgrid.base import InputError
from termgrid.base.streams import buffering_prints
from termgrid.cli.emergency_save import rescuing
from termgrid.cli.menu.folder import folder_menu
from termgrid.cli.menu.scene import Menu, scene_items
from termgrid.cli.options import parse_options, preferred_glyphs
from termgrid.cli.starting import settings_of, starter
from termgrid.graphics.glyphs import (
    GlyphChoice,
)
from termgrid.player.settings import Settings
from termgrid.scene import Launch, Scene
from termgrid.terminal.loop import run
from termgrid.terminal.session import Session, open_session


def browse(menu: Menu | None = None, glyphs: GlyphChoice | None = None) -> None:
    """Show a menu and play each item that the user chooses, until the user quits the menu.

    The default menu lists every installed scene.
    """
    menu = menu or Menu(scene_items())
    with _browsing(glyphs or preferred_glyphs()) as browser:
        browser.browse(menu)


def watch(scene: Scene, launch: Launch, settings: Settings) -> None:
    """Play one scene on the terminal, and then any files that the user opens from its folder."""
    with _browsing(settings.glyphs) as browser:
        if menu := browser.play(scene, launch, settings):
            browser.browse(menu)


@contextmanager
def _browsing(glyphs: GlyphChoice) -> Iterator["_Browser"]:
    with buffering_prints(), open_session() as session:
        yield _Browser(session, glyphs)


class _Browser:
    """Shows menus and scenes in turn, carrying the glyph set from each to the next."""

    def __init__(self, session: Session, glyphs: GlyphChoice) -> None:
        self._session = session
        self._glyphs = glyphs

    def browse(self, menu: Menu) -> None:
        while menu.wants_to_play or self._choose(menu):
            menu.wants_to_play = False
            with menu.choice.guarded():
                menu = self._play_choice(menu) or menu
            gc.collect()  # a player and its bindings form a cycle that keeps the scene alive

    def play(
        self, scene: Scene, launch: Launch, settings: Settings, options: Namespace | None = None
    ) -> Menu | None:
        """Play a scene until the user quits it or chooses another file from its folder.

        Return None on quitting, or else the folder's menu with that file selected.
        """
        settings = settings._replace(can_browse=bool(scene.input_suffixes))
        while True:
            with rescuing(scene):
                player = run(self._session, starter(scene, settings._replace(glyphs=self._glyphs)))
                self._glyphs = player.chosen_glyphs
                if not player.resumption:
                    return None
                settings = player.resumption
                if player.guest:
                    guest_scene, guest_settings = player.guest
                    with rescuing(guest_scene):
                        start_guest = starter(guest_scene, guest_settings)
                        self._glyphs = run(self._session, start_guest).chosen_glyphs
                    continue
                try:
                    options = options or _options_for_others(scene, launch)
                    menu = folder_menu(type(scene), launch.folder, options)
                except InputError as error:
                    settings = settings._replace(note=str(error))
                    continue
                if self._choose(menu):
                    return menu

    def _choose(self, menu: Menu) -> bool:
        """Show a menu until it closes, and return whether the user chose an item to play."""
        settings = Settings(glyphs=self._glyphs)
        self._glyphs = run(self._session, starter(menu, settings)).chosen_glyphs
        return menu.wants_to_play

    def _play_choice(self, menu: Menu) -> Menu | None:
        """Play the menu's chosen item, and clean up its scene afterwards.

        Return the menu of the item's folder if the user chose another file there, or else None.
        """
        scene, launch = menu.choice.open()
        following = self.play(scene, launch, settings_of(scene, launch), menu.choice.item.options)
        scene.wind_up()
        return following


def _options_for_others(scene: Scene, launch: Launch) -> Namespace:
    """Return the options for opening other files that the user picks from this file's folder.

    They are the defaults, except for `--fps` and `--no-mouse`, which are kept. Options such as the
    starting frame were typed for this file and would not suit the others.
    """
    options = parse_options("", type(scene), [])
    options.fps = launch.options.fps
    options.leaves_mouse = launch.options.leaves_mouse
    return options
