"""The menu scene: a filterable list beside a preview of the selected item."""

import string
from collections.abc import Callable, Sequence

from termgrid.base.text import clipped, padded
from termgrid.cli.menu.choice import Choice, Item, items_of
from termgrid.cli.menu.rows import MenuRow, menu_rows
from termgrid.cli.registry import look_up, scene_names
from termgrid.graphics.canvas import Canvas
from termgrid.graphics.color import Color
from termgrid.graphics.layout import REST, columns, rows
from termgrid.graphics.style import BOLD, FAINT, PLAIN, Style
from termgrid.graphics.widgets import draw_list, draw_panel
from termgrid.scene import Binding, Controls, Scene

_CHOSEN = Style(Color.BLUE, bold=True, reverse=True)
_MIN_LIST_WIDTH = 20
_MAX_LIST_WIDTH = 36
_NAME_PADDING = 5  # columns for the border and the selection mark
_MIN_PREVIEW_WIDTH = 24
_MAX_FILTER_LENGTH = 40
_STEPS = {"up": -1, "down": 1, "page-up": -10, "page-down": 10, "home": -(10**9), "end": 10**9}
_QUIT_SECONDS = 0.7  # a lone q quits after this delay, unless more is typed into the filter
_FILTER_KEYS = string.ascii_letters + string.digits + "-_./"


def scene_items() -> list[Item]:
    """Return the items of the main menu, for every installed scene."""
    entries = [look_up(name) for name in scene_names()]
    entries = [entry for entry in entries if not entry.scene or entry.scene.is_in_menu]
    entries.sort(key=lambda entry: entry.scene.menu_order if entry.scene else 0)
    return [item for entry in entries for item in items_of(entry)]


def _has_caption(picture: Canvas, description: str) -> bool:
    """Return whether `picture` already contains `description`, ignoring spaces and line breaks."""
    drawn = "".join(picture.lines())
    return "".join(description.split()) in "".join(drawn.split())


class Menu(Scene):
    """A list of items to filter and choose from, beside a preview of the selected one."""

    fps = 20
    has_timeline = False

    def __init__(
        self, items: Sequence[Item], title: str = "termgrid", choice_class: type[Choice] = Choice
    ) -> None:
        self.choice = choice_class(items[0])
        self._choice_class = choice_class
        self._title = title
        self.wants_to_play = False
        self._items = items
        self._matches = [item for item in items if item.is_listed]
        # Bundled names are short; the user's file names may need more room.
        self._wanted_width = max(len(item.name) for item in self._matches) + _NAME_PADDING
        self._quit: Callable[[], None] | None = None  # set while the filter is a lone q
        self._index = 0
        self._filter = ""
        self._is_filter_used = False  # after a match is played, typing starts a new filter

    def seek(self, frame: int) -> None:
        if self._quit and frame >= _QUIT_SECONDS * self.fps:
            self._quit()
        self.choice.seek(frame / self.fps)

    def draw(self, canvas: Canvas) -> None:
        wanted = min(self._wanted_width, canvas.width * 3 // 8)
        width = min(max(canvas.width // 5, _MIN_LIST_WIDTH, wanted), _MAX_LIST_WIDTH)
        has_preview = canvas.width >= width + _MIN_PREVIEW_WIDTH
        listing, preview = columns(canvas, width if has_preview else canvas.width, REST, gap=1)
        self._draw_items(listing)
        item = self.choice.item
        if not self._matches:
            preview.paragraph(1, "Nothing has all those words.", FAINT)
            return
        picture, words = rows(preview, REST, 2 if len(item.description) > preview.width else 1)
        self.choice.draw(picture)
        if _has_caption(picture, item.description):
            return
        room = words.width * words.height - 8 * (words.height - 1)  # allow for word wrapping
        words.paragraph(0, clipped(item.description, room))

    def status(self) -> Sequence[str]:
        if self._filter:
            choosing = ["arrows choose", "enter plays"] if self._matches else []
            return [f"filter: {self._filter}_", *choosing, "esc clears"]
        return ["arrows choose", "enter plays", "type to filter", "v glyphs", "q quits"]

    def bindings(self) -> Sequence[Binding]:
        letters = _FILTER_KEYS if self._filter else _FILTER_KEYS.replace("v", "")
        return [
            Binding(tuple(_STEPS), "choose", self._move),
            Binding(("left", "right", "tab"), "next, previous group", self._move_by_heading),
            Binding(("enter",), "play; q comes back", self._play),
            Binding((*letters, "space"), "filter", self._type),
            Binding(("backspace", "escape"), "shorten, clear it", self._type),
        ]

    def on_paste(self, controls: Controls, text: str) -> None:
        self._set_filter(controls, self._filter + " ".join(text[:_MAX_FILTER_LENGTH].split()))

    def _draw_items(self, canvas: Canvas) -> None:
        count = f"{self._index + 1} of {len(self._matches)}" if self._matches else ""
        inside = draw_panel(canvas, self._title, footer=count)
        lines = menu_rows(self._matches, self.choice.item, inside.height)
        chosen = next((n for n, line in enumerate(lines) if line.item is self.choice.item), 0)
        draw_list(inside, lines, chosen, self._draw_row)

    def _draw_row(self, canvas: Canvas, row: MenuRow) -> None:
        name = clipped(row.text, canvas.width - 3)
        if row.item is self.choice.item:
            canvas.text(0, 0, padded(f" > {name}", canvas.width), _CHOSEN)
        elif row.item or row.is_remark:
            canvas.text(3, 0, name, FAINT if row.is_remark else PLAIN)
        else:
            canvas.text(1, 0, name, BOLD)

    def _choose(self, controls: Controls, index: int) -> None:
        self._index = index
        self._quit = None
        if self._matches and self._matches[index] is not self.choice.item:
            self.choice = self._choice_class(self._matches[index])
            controls.go_to(0)

    def _move(self, controls: Controls, key: str) -> None:
        """Move the selection up or down the list. Only the arrow keys wrap around."""
        index = self._index + _STEPS[key]
        count = len(self._matches) or 1
        wraps = key in ("up", "down")
        self._choose(controls, index % count if wraps else min(max(index, 0), count - 1))

    def _move_by_heading(self, controls: Controls, key: str) -> None:
        firsts: dict[str, int] = {}
        for index, item in enumerate(self._matches):
            firsts.setdefault(item.heading, index)
        if names := list(firsts):
            place = names.index(self.choice.item.heading) + (-1 if key == "left" else 1)
            self._choose(controls, firsts[names[place % len(names)]])

    def _type(self, controls: Controls, key: str) -> None:
        outcomes = {"backspace": self._filter[:-1], "escape": "", "space": f"{self._filter} "}
        if key == "q" and self._quit:
            self._quit()
        kept = "" if self._is_filter_used else self._filter
        self._is_filter_used = False
        self._set_filter(controls, outcomes.get(key, kept + key))
        if key == self._filter == "q":
            controls.go_to(0)
            self._quit = controls.quit

    def _set_filter(self, controls: Controls, text: str) -> None:
        """List only the items that contain every word of `text`, and select one of them.

        A match on the heading and name is preferred to a match on the description.
        """
        self._filter = text.lstrip()[:_MAX_FILTER_LENGTH]
        words = self._filter.lower().split()

        def has_words(*texts: str) -> bool:
            text = " ".join(texts).lower()
            return all(word in text for word in words)

        def is_match(item: Item) -> bool:
            if item.is_listed:
                return has_words(item.heading, item.name, item.description)
            return bool(words) and has_words(item.name)

        self._matches = list(filter(is_match, self._items))
        named = [n for n, i in enumerate(self._matches) if has_words(i.heading, i.name)]
        kept = [n for n in named if self._matches[n] is self.choice.item and not words]
        exact = [n for n in named if self._matches[n].name.lower() == self._filter.lower()]
        listed = [n for n in named if self._matches[n].is_listed]
        candidates = kept or exact or listed or named
        self._choose(controls, candidates[0] if candidates else 0)

    def _play(self, controls: Controls, _key: str) -> None:
        if self._matches:
            self.wants_to_play = True
            self._is_filter_used = True
            controls.quit()
