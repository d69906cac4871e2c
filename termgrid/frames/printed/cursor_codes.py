"""Patterns of the escape codes that tell where a frame ends. The emulator carries them out."""

import re

HOME = r"\x1b\[[01]?(?:;[01]?)?[Hf]"
_SHORT_TEXT = r"[^\n\x1b]{0,8}"  # such as a space, printed between going home and clearing

# A clear, going home, or any other code that only an emulator can follow.
CURSOR_CODE = re.compile(
    rf"(?P<clear>{HOME}(?:\x1b\[0?J|{_SHORT_TEXT}\x1b\[2J)|\x1b\[[23]J|\x1bc)|(?P<home>{HOME})"
    r"|\x1b(?:\[[0-9;]*[HfAFdJsuLMSTrnc]|\[\?(?:1|47|104[79]|2004|2026)[hl]|[78MD])"
)
NEXT_LINE = re.compile(r"\x1b(?:E|\[1?E)")
# What a burst may end with that belongs with the next: half a code, half a line end, or a redraw.
UNFINISHED = re.compile(
    rf"(?:{HOME}{_SHORT_TEXT})?(?:\r|\x1b(?:\[[0-?]*[ -/]*|[\]P][^\a\x1b]*\x1b?|[ -/]*))\Z"
    rf"|{HOME}\Z|\f\r?\Z"
)
# Going home, clearing, switching screens, going up from a line's start, or restoring the cursor.
REDRAW = re.compile(
    rf"(?:{HOME}{_SHORT_TEXT}(?=\x1b\[2J)|{HOME}|\x1b\[2J|\x1bc|\f|\x1b\[\?(?:47|104[79])[hl]"
    r"|(?:(?<=\n)|\r\x1b\[2K|\r)(?:(?:\x1b\[2K)?\x1b\[[0-9]*[AF])+|\x1b8|\x1b\[u)+"
)
# Text or a line end where the cursor already is, perhaps after colours and erasing.
CONTINUATION = re.compile(r"(?:\x1b\[[0-9;:]*[mK])*+(?:[^\x1b\b\f\r]|\r+\n)")
ROW_MOVE = re.compile(r"\x1b\[[0-9;]*[HfdA]")
