"""A plug-in written against release a4ba464, with names that later releases might want."""

from termgrid import Binding, Report, Scene


class EveryMember(Scene):
    """Uses all that the manual lists."""

    length, fps, position_label, first_number = 20, 3, "tick", 5
    input_help, examples, uses_mouse = "any text", "  termgrid every FILE", True
    camera = motion = between = source = title = "taken"

    def __init__(self, text):
        self.text, self.frame, self.strides, self.mice = text, 0, 0, []

    @classmethod
    def add_arguments(cls, parser):
        parser.add_argument("--size", type=int, default=1)
        parser.add_argument("--no-mouse", action="store_true")

    @classmethod
    def open(cls, launch):
        with launch.input() as source:
            launch.notes.append("opened")
            return cls(source.text * launch.options.size)

    def seek(self, frame):
        self.frame = frame

    def seek_toward(self, start, goal, out_of_time):
        self.strides += not out_of_time()
        self.seek(min(start + 1, goal))
        return self.frame

    def draw(self, canvas):
        canvas.text(0, 0, f"mice: {' '.join(self.mice)}")

    def status(self):
        return [f"{min(self.strides, 1)} strides"]

    def report(self):
        return Report([self.text], {"frame": self.frame, "text": self.text}, "remark", 1)

    def has_unsaved_work(self):
        return True

    def on_mouse(self, controls, mouse):
        kind, x, y = mouse
        self.mice.append(f"{kind} {x},{y}")

    def bindings(self):
        return [
            Binding(["tab"], "describe", self.describe),
            Binding("a", "ask", self.ask),
            Binding("w", "work", lambda controls, _: controls.work("w", self.steps(controls))),
        ]

    def describe(self, controls, key):
        columns, glyphs = controls.size[0], controls.glyphs.name.lower()
        controls.say(f"{key} at {controls.frame} on {columns} columns in {glyphs}")

    def ask(self, controls, _key):
        def on_answer(text):
            controls.confirm("sure?", lambda: controls.go_to(int(text)))

        controls.ask("where to?", on_answer)

    def steps(self, controls):
        yield from (0.25, 0.5)
        controls.say("worked")
