"""Modal prompts, which capture the keyboard until they are answered.

A key that is part of a burst cannot submit an answer. So pasted text cannot either, even on a
terminal without bracketed paste.
"""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import PurePath

from termgrid.base.text import clipped, width_of, wrapped
from termgrid.graphics.style import FAINT, PLAIN, REVERSE
from termgrid.graphics.widgets import Line
from termgrid.player.events import Event, Key, Paste
from termgrid.player.modes import NOTICE, Mode

Completer = Callable[[str], Sequence[str]]

_MAX_ANSWER = 1000
_QUESTION_ROWS = 3
_SYNONYMS = {"ctrl-a": "home", "ctrl-e": "end", "ctrl-b": "left", "ctrl-f": "right"}
_CYCLE_KEYS = {"tab": 1, "down": 1, "shift-tab": -1, "up": -1}
_LAST_WORD = re.compile(r"[^\s/]*[\s/]*\Z")


class LinePrompt(Mode):
    """Prompts for a line. Typing replaces the default text; any other key keeps it for editing."""

    takes_text = True

    def __init__(
        self,
        question: str,
        on_answer: Callable[[str], None],
        text: str = "",
        complete: Completer = lambda _: (),
        is_harmless: bool = False,
    ) -> None:
        """Create a prompt that shows `question` and `text`, and calls `on_answer` on Enter.

        `text` is the default answer. `complete` gives Tab's completions. An Enter that arrives
        together with other keys may have been pasted, so it is ignored unless `is_harmless` says
        that no answer is destructive.
        """
        self._question = question
        self._on_answer = on_answer
        self._complete = complete
        self._is_harmless = is_harmless
        self._before = text  # the text before the cursor
        self._after = ""
        self._is_untouched = True
        self._candidates: Sequence[str] = ()

    def handle(self, event: Event) -> bool:
        if isinstance(event, Paste):
            self._insert(event.text.strip().partition("\n")[0].strip())
        elif isinstance(event, Key):
            self._candidates = ()
            self._press(event)
            self._is_untouched = False
        return True

    def notice(self, width: int) -> Sequence[Line]:
        lead = f"{self._question} {self._before}"
        while lead and width_of(lead) > width - 2:  # keep the cursor in view
            lead = lead[1:]
        line = [(lead, NOTICE), (self._after[:1] or " ", REVERSE), (self._after[1:], NOTICE)]
        names = "  ".join(PurePath(candidate).name for candidate in self._candidates[:width])
        return [[(clipped(names, width), FAINT)], line] if names else [line]

    def _press(self, key: Key) -> None:
        if key.text:
            self._insert(key.text)
        elif str(key) == "escape":
            self.is_over = True
        elif str(key) == "enter" and (self._is_harmless or not key.in_burst):
            self.is_over = True
            if answer := (self._before + self._after).strip():
                self._on_answer(answer)
        elif str(key) == "tab":
            candidates = self._complete(self._before)
            self._before = os.path.commonprefix(candidates) or self._before  # noqa: RUF071
            self._candidates = candidates if len(candidates) > 1 else ()
        else:
            self._edit(_SYNONYMS.get(str(key), str(key)))

    def _insert(self, text: str) -> None:
        kept = "" if self._is_untouched else self._before
        self._before = (kept + "".join(filter(str.isprintable, text)))[:_MAX_ANSWER]
        self._is_untouched = False

    def _edit(self, key: str) -> None:
        before, after = self._before, self._after
        outcomes = {
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            "home": ("", before + after),
            "end": (before + after, ""),
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "ctrl-u": ("", after),
            "ctrl-k": (before, ""),
            "ctrl-w": (_LAST_WORD.sub("", before, count=1), after),
        }
        self._before, self._after = outcomes.get(key, (before, after))


class ChoicePrompt(LinePrompt):
    """Asks for one of many names. Tab, down and up cycle through the matching names."""

    def __init__(self, question: str, on_answer: Callable[[str], None], match: Completer) -> None:
        super().__init__(question, on_answer, is_harmless=True)
        self._match = match
        self._skipped = 0

    def notice(self, width: int) -> Sequence[Line]:
        first, *others = self._matches() or ["no such name"]
        rest = clipped(", ".join(["", *others]), width - len(first))
        names = [(first, REVERSE), (rest, PLAIN)]
        return [names, *super().notice(width)]

    def _matches(self) -> Sequence[str]:
        names = self._match(self._before + self._after)
        first = self._skipped % max(len(names), 1)
        return [*names[first:], *names[:first]]

    def _press(self, key: Key) -> None:
        if str(key) in _CYCLE_KEYS:
            self._skipped += _CYCLE_KEYS[str(key)]
            return
        if str(key) == "enter" and (names := self._matches()):
            self._before = names[0]
            self._after = ""
        self._skipped = 0
        super()._press(key)


class YesNoPrompt(Mode):
    """Asks for y or n. Esc means no."""

    takes_text = True  # the Russian key in the place of y is the first letter of the word for no

    def __init__(self, question: str, on_yes: Callable[[], None]) -> None:
        self._question = question
        self._on_yes = on_yes

    def handle(self, event: Event) -> bool:
        if isinstance(event, Key) and not event.in_burst:
            answer = str(event).lower()
            self.is_over = answer in ("y", "n", "escape")
            if answer == "y":
                self._on_yes()
        return True

    def notice(self, width: int) -> Sequence[Line]:
        lines = wrapped(f"{self._question} (y/n)", width)[-_QUESTION_ROWS:]
        return [[(line, NOTICE)] for line in lines]
