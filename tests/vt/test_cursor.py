"""What the cursor tracker predicts is what the emulator does."""

import random
import string

import pytest

from termgrid.base.escapes import Code
from termgrid.vt.cursor import CursorTracker
from termgrid.vt.emulator import Emulator

COLUMNS = 5
ROWS = 5


def random_code(rng: random.Random) -> Code:
    """Return a code that erases nothing. Its numbers may be beyond the screen."""
    n, m = rng.randint(0, ROWS + 2), rng.randint(0, COLUMNS + 2)
    sequences = [f"{n};{m}H", f"{n};{m}H", f"{n}d", f"{n}d", f"{m}C", f"{m}G", f"{n};{m}r", "r"]
    sequences += [rng.choice("12") + rng.choice("ABLMST") for _ in range(3)]
    sequences += [rng.choice(["?6h", "?6l", "?7h", "?7l"])]
    controls = [*"\n\n\r\f\t\b", "\x1bD", "\x1bE", "\x1bM"]
    return Code(rng.choice([*controls, *(f"\x1b[{each}" for each in sequences)]))


def check_random_output(rng: random.Random) -> None:
    emulator = Emulator((COLUMNS, ROWS))
    seen = {" "}

    def take_frame() -> None:
        seen.update(*tracker.flush().screen().lines())
        tracker.written = 0

    tracker = CursorTracker(emulator, take_frame)
    for number, letter in enumerate(string.ascii_letters):
        tokens = [rng.choice([letter, chr(0x4E00 + number)])]
        tokens += [random_code(rng) for _ in range(rng.choice([0, 0, 1, 3]))]
        for token in tokens:
            if isinstance(token, Code):
                tracker.add_code(token)
            else:
                for part in tracker.parts_of(token):
                    tracker.add_text(part)
            column, row, will_wrap = tracker.flush().cursor()
            assert tracker.room <= COLUMNS - column - will_wrap
            assert tracker.room < 0 or tracker.row == row
            rows = [y for y, line in enumerate(emulator.screen().lines()) if set(line) - seen]
            assert all(tracker.written >> y & 1 for y in rows)


@pytest.mark.parametrize("seed", range(10))
def test_cursor_tracker_agrees_with_emulator_on_random_output(seed: int) -> None:
    rng = random.Random(seed)
    for _ in range(20):
        check_random_output(rng)


def test_cursor_tracker_gets_row_from_emulator_after_output_it_did_not_follow() -> None:
    tracker = CursorTracker(Emulator((COLUMNS, ROWS)), lambda: None)
    assert tracker.known_row() == 0
    tracker.add_unseen(["\x1b[3H"])
    assert tracker.known_row() == 2
