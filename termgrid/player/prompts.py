"""Questions that take the keyboard until they are answered."""

from collections.abc import Callable

_MAX_ANSWER = 1000


class LinePrompt:
    """Typing replaces the proposed text; Backspace or an arrow keeps it for editing."""

    def __init__(self, question: str, on_answer: Callable[[str], None], text: str) -> None:
        self._question = question
        self._on_answer = on_answer
        self._text = text
        self._untouched = True

    def line(self, width: int) -> str:
        return f"{self._question} {self._text}_"[-max(width, 1) :]

    def press(self, key: str, close: Callable[[], None]) -> None:
        if key in ("enter", "escape"):
            close()
            if key == "enter" and self._text.strip():
                self._on_answer(self._text.strip())
        elif key == "backspace":
            self._text = self._text[:-1]
        elif key == "ctrl-u":
            self._text = ""
        elif len(char := " " if key == "space" else key) == 1:
            self._text = (char if self._untouched else self._text + char)[:_MAX_ANSWER]
        self._untouched = False


class YesNoPrompt:
    def __init__(self, question: str, on_yes: Callable[[], None]) -> None:
        self._question = question
        self._on_yes = on_yes

    def line(self, width: int) -> str:
        return f"{self._question} (y/n)"[-max(width, 1) :]

    def press(self, key: str, close: Callable[[], None]) -> None:
        if key.lower() in ("y", "n", "escape"):
            close()
        if key.lower() == "y":
            self._on_yes()
