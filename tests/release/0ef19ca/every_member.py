"""A plug-in that uses the members which release 0ef19ca added to `Scene` and `Controls`."""

import os
from pathlib import Path

from termgrid import Binding, Report, Sample, Scene


class EveryMember(Scene):
    """Uses all that the manual lists."""

    length, fps = 0, 5
    input_help, input_suffixes = "any text", (".txt",)
    uses_mouse = uses_hover = prints_frames = True
    menu_extras, menu_order = (("extra", "An extra line.", "--answer"),), -9

    def __init__(self):
        self.frame, self.heard, self.lingered = 0, [], ""
        self.read_end, self.write_end = os.pipe()

    @classmethod
    def add_arguments(cls, parser):
        parser.add_argument("--answer", action="store_true")

    @classmethod
    def samples(cls):
        return [Sample(Path(__file__), "Its own source.")]

    @classmethod
    def version_note(cls):
        return "a note"

    @classmethod
    def answers_outright(cls, options):
        return options.answer

    @classmethod
    def open(cls, launch):
        with launch.input():
            data = {"animated": launch.animated, "preview": launch.is_preview}
        return Report(["answered"], data) if launch.options.answer else cls()

    def fetch_until(self, frame):
        yield 0.5
        self.length = max(self.length, min(frame, 9))

    def seek(self, frame):
        self.frame = frame

    def draw(self, canvas):
        canvas.text(0, 0, f"heard: {' '.join(self.heard)} {self.lingered}")

    def linger(self):
        return 1 if self.frame == 1 else 0

    def draw_lingering(self, canvas, seconds_left):
        self.lingered = f"lingered {seconds_left:g}"

    def draw_between(self, canvas, fraction):
        self.draw(canvas)

    def on_mouse(self, controls, mouse):
        self.heard.append(mouse.kind)

    def on_paste(self, controls, text):
        os.write(self.write_end, text.encode())

    def awaited_descriptor(self):
        return self.read_end

    def on_readable(self, controls):
        self.heard.append(os.read(self.read_end, 99).decode())

    def rescue_work(self, stem):
        stem.with_suffix(".txt").write_text("rescued")
        return stem.with_suffix(".txt")

    def wind_up(self):
        return Report(["wound up"], {})

    def bindings(self):
        return [
            Binding(["ctrl-shift-left"], "show", lambda c, _: c.show("Title", "Long text"), "Own"),
            Binding("yY", "copy", lambda controls, key: controls.copy(key), group=None),
            Binding("!", "crash", lambda *_: 1 / 0),
        ]
