"""The keys that work in every scene."""

from __future__ import annotations

from typing import TYPE_CHECKING

from termgrid.scene import Binding

if TYPE_CHECKING:
    from termgrid.player.player import Player


def shared_keys(player: Player) -> list[Binding]:
    playback = player.playback
    return [
        Binding(("+", "="), "faster", lambda *_: playback.change_speed(+1)),
        Binding(("-", "_"), "slower", lambda *_: playback.change_speed(-1)),
        Binding(("space",), "pause, resume", lambda *_: playback.set_paused(not playback.paused)),
        Binding((".", "right"), "one frame forward", lambda *_: playback.step(+1)),
        Binding((",", "left"), "one frame back", lambda *_: playback.step(-1)),
        Binding(("g",), "go to a frame", lambda *_: player.ask_for_frame()),
        Binding(("r",), "restart", lambda *_: playback.go_to(0)),
        Binding(("v",), "next glyph set", lambda *_: player.next_glyphs()),
        Binding(("?",), "help", lambda *_: player.show_help()),
        Binding(("q",), "quit", lambda *_: player.quit()),
    ]
