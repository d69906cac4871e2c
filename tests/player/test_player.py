import pytest

from termgrid import Binding, Glyphs, InputError, Mouse
from termgrid.player.events import Key
from termgrid.player.settings import Pointer
from tests import support
from tests.support import Clock, Counter, key, picture, play, press, screen, shown, watch


def player_of(scene=None, **options):
    return support.player_of(scene or Counter(length=500), **options)


@pytest.mark.parametrize(
    ("keys", "status"),
    [
        (["+"], "frame 0 | 15 fps | paused"),
        (["=="], "frame 0 | 20 fps | paused"),
        (["-_"], "frame 0 | 3 fps | paused"),
        (["space"], "frame 0 | 10 fps"),
        (["space", "...,"], "frame 2 | 10 fps | paused"),
        (["right", "right", "left"], "frame 1 | 10 fps | paused"),
        ([","], "frame 0 | 10 fps | paused"),
        (["g123", "backspace", "enter"], "frame 12 | 10 fps | paused"),
        (["g12", "escape"], "frame 0 | 10 fps | paused"),
        (["g1,000", "enter"], "frame 500 | 10 fps | paused"),
        (["gend", "enter", "space"], "frame 500 | 10 fps | end"),
        (["...r"], "frame 0 | 10 fps | paused"),
    ],
)
def test_shared_keys_update_frame_speed_and_pause_state(keys, status):
    assert screen(press(player_of(), *keys))[-1] == f" {status:<37}+/-  ? help"


def test_v_cycles_glyph_sets_and_q_quits():
    player = player_of()
    assert [press(player, "v").glyphs for _ in Glyphs] == [
        Glyphs.BLOCKS,
        Glyphs.BRAILLE,
        Glyphs.ASCII,
    ]
    assert not press(player, "gq", "escape").finished
    assert press(player, "q").finished


def test_invalid_frame_number_shows_error():
    assert "'soon' is not a whole number" in shown(press(player_of(), "gsoon", "enter"))


class WithKeys(Counter):
    def bindings(self):
        def refuse(controls, key):
            raise InputError(f"no {key} today")

        return [Binding(("left", "x"), "refuse", refuse)]


def test_help_initially_shows_only_basic_keys():
    assert screen(press(player_of(WithKeys(), size=(47, 14)), "?"))[2:11] == picture("""
        +---------------------------------------------+
        | Every scene                  This scene     |
        | + =      faster              left x  refuse |
        | - _      slower                             |
        | space    pause, resume                      |
        | . right  one frame forward                  |
        | ,        one frame back                     |
        | q        quit                               |
        +------- ? shows all keys, esc closes --------+
    """)


def test_full_help_lists_only_unshadowed_bindings():
    assert screen(press(player_of(WithKeys(), size=(50, 15)), "??"))[:14] == picture("""
        +-----------------------------------------------+
        | Every scene                    This scene     |
        | + =        faster              left x  refuse |
        | - _        slower                             |
        | backspace  default speed                      |
        | space      pause, resume                      |
        | . right    one frame forward                  |
        | ,          one frame back                     |
        | g          go to a frame                      |
        | r          restart                            |
        | v          next glyph set                     |
        | ?          help                               |
        | q          quit                               |
        +----------------- esc closes ------------------+
    """)


def test_scene_key_binding_overrides_players_own_binding():
    player = press(player_of(WithKeys()), "..", "left")
    assert player.frame == 2 and screen(player)[-2] == "no left today"


def test_help_scrolls_in_small_window():
    player = press(player_of(size=(40, 7)), "?")
    assert "quit" not in shown(player)
    assert "quit" in shown(press(player, *["down"] * 20))


def test_long_seek_shows_progress_and_can_be_cancelled():
    clock = Clock()
    player = player_of(Counter(clock=clock, cost=0.001), clock=clock)
    for name in ["g", *"1000", "enter"]:
        player.handle(key(name))
    for _ in range(9):
        player.update()
    assert screen(player)[-2] == "going to frame 1000: 31%, esc cancels"
    player.handle(key("escape"))
    assert (player.frame, player.wait_time()) == (310, None)


def test_narrow_status_line_keeps_essential_fields():
    assert screen(player_of(size=(30, 2))) == ["at 0", "frame 0 10 fps paused ? help"]


def test_status_line_shows_actual_fps():
    clock = Clock()
    player = player_of(Counter(clock=clock, cost=0.02), clock=clock, fps=500, paused=False)
    play(player, clock, 3)
    assert "| 50 of 500 fps" in screen(player)[-1]


class Glider(Counter):
    def draw_between(self, canvas, fraction):
        canvas.text(0, 0, f"at {self.frame + fraction:.2f}")


def test_interpolated_frames_are_drawn_only_while_playing():
    clock, seen = Clock(), []
    player = player_of(Glider(length=2), clock=clock, fps=5, paused=False)
    while (wait := player.wait_time()) is not None:
        clock.now += wait
        assert player.update()
        seen.append(screen(player)[0].removeprefix("at "))
    assert seen == ["0.33", "0.67", "1", "1.33", "1.67", "2"]
    play(press(player, "r"), clock, 0.07)
    assert screen(player)[0] == "at 0.33" and screen(press(player, "space"))[0] == "at 0"


def test_frame_limit_ends_playback_after_that_many_full_length_frames():
    clock = Clock()
    player = player_of(clock=clock, start=10, frames=3, paused=False)
    play(player, clock, 0.29)
    assert (player.frame, player.finished) == (12, False)
    play(player, clock, 0.1)
    assert (player.frame, player.finished) == (12, True)


def test_jobs_run_in_order_and_esc_cancels_only_current_job():
    clock, log = Clock(), []

    def steps(name):
        try:
            for step in range(3):
                clock.now += 1
                log.append(f"{name}{step}")
                yield step / 3
        finally:
            log.append(f"{name} over")

    player = player_of(clock=clock)
    player.work("first", steps("a"))
    player.work("second", steps("b"))
    player.update()
    assert screen(player)[-3] == "first: 33%, esc cancels"
    player.handle(key("escape"))
    press(player)
    assert log == ["a0", "a1", "a over", "b0", "b1", "b2", "b over"]


@pytest.mark.parametrize("uses_hover", [False, True])
def test_hover_events_reach_only_scene_with_uses_hover(uses_hover):
    scene, kinds = Counter(), []
    scene.uses_mouse, scene.uses_hover = True, uses_hover
    scene.on_mouse = lambda _, mouse: kinds.append(mouse.kind)
    player = press(player_of(scene), Mouse("hover", 1, 1), Mouse("press", 1, 1))
    assert kinds == ["hover"] * uses_hover + ["press"]
    assert (player.pointer is Pointer.HOVER) == uses_hover


def test_bindings_match_modifiers_exactly():
    scene, pressed = Counter(), []
    scene.bindings = lambda: [Binding(["ctrl-shift-up"], "", lambda _, name: pressed.append(name))]
    player = press(player_of(scene), "up", "ctrl-shift-up", "alt-q")
    assert pressed == ["ctrl-shift-up"] and not player.finished


def test_notice_shrinks_scene_canvas():
    scene = Counter()
    scene.draw = lambda canvas: canvas.text(0, canvas.height - 1, "bottom")
    player = player_of(scene, size=(20, 6))
    player.say("a note that needs two lines")
    assert screen(player)[2:5] == ["bottom", "a note that needs", "two lines"]
    assert player.size == (20, 3) and screen(press(player, "."))[4] == "bottom"


@pytest.mark.parametrize(
    ("keys", "bound"),
    [("enter", ["enter"]), ("ctrl-a", ["ctrl-a"]), ("f1", ["f1"]), ("et", ["e", "t"])],
)
def test_binding_string_binds_each_character_unless_it_is_name_of_key(keys, bound):
    scene, heard = Counter(), []
    scene.bindings = lambda: [Binding(keys, "", lambda _, name: heard.append(name))]
    press(player_of(scene), *map(key, ["e", "t", "a", "f", "enter", "ctrl-a", "f1"]))
    assert heard == bound


def test_auto_repeating_plus_key_raises_speed_no_higher_than_60_fps():
    player = press(player_of(Counter()), *[Key("+", is_repeat=True)] * 40)
    assert player.fps == 60 and "press it again" in shown(player)
    assert press(player, "+").fps == 120
    assert press(player, "backspace").fps == 10


def test_auto_repeating_plus_key_raises_frogger_speed_no_higher_than_30_fps():
    assert press(watch("frogger"), *[Key("+", is_repeat=True)] * 40).fps == 30


def test_auto_repeating_bracket_key_raises_step_size_no_higher_than_16():
    player = press(watch("life", "glider"), "+", *[Key("]", is_repeat=True)] * 40)
    assert player.scene.frames_a_step == 16 and press(player, "]").scene.frames_a_step == 32
    assert (press(player, "backspace").scene.frames_a_step, player.fps) == (1, 10)


def test_cyrillic_keys_work_by_position_except_in_prompts():
    player = press(watch("life", "glider"), "\u044e\u044e\u044e\u0431")  # . . . ,
    assert player.frame == 2
    assert "save as: \u0439" in shown(press(player, "\u044b\u0439"))  # s q
    assert "Quit with" in shown(press(player, "escape", "\u0441\u0439"))  # c q
    assert not press(player, "\u043d").finished  # y's key, but it begins the word for no
    assert press(player, "y").finished
