"""A plug-in that uses the members which release f8f1f83 added to `Binding` and `Controls`."""

from termgrid import Binding, Scene


class Guest(Scene):
    def seek(self, frame):
        pass

    def draw(self, canvas):
        canvas.text(0, 0, "the guest")


class EveryMember(Guest):
    """Uses all that the manual added."""

    def draw(self, canvas):
        canvas.text(0, 0, "the host")

    def bindings(self):
        return [
            Binding("a", "an advanced key", lambda *_: None),
            Binding("b", "a basic key", lambda controls, _: controls.visit(Guest()), is_basic=True),
        ]
