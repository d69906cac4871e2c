"""Step 2: guessing how cells are drawn, as two symbols that alternate by a Life-like rule."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations, islice, product

import numpy as np

from termgrid.base import NO_BOX
from termgrid.base.arrays import Array
from termgrid.life.checking.audit import accounts_for_the_picture, is_aligned
from termgrid.life.checking.boards import Boards
from termgrid.life.checking.decoders import BLANK, Decoder, decoders_for
from termgrid.life.checking.evidence import MIN_EVIDENCE
from termgrid.life.checking.locate import Layout, Reading, locate_boards
from termgrid.life.checking.looks import other_looks, with_looks_classified
from termgrid.life.checking.read import SCREENS_SAMPLED, Screens
from termgrid.life.checking.scoring import NEARLY_ALL, best_fit_skip, follows_a_local_rule
from termgrid.life.checking.start import Given

_MAX_GUESSES = 200
_PAIRS_TRIED = 3  # of symbols
_MAX_CELL_WIDTH = 8  # columns
_MAX_CELL_HEIGHT = 2  # rows


def readings(
    alignments: Iterable[Screens], given: Given, check_deadline: Callable[[], None]
) -> Iterator[Reading]:
    """Yield plausible guesses at where the board is and how it is drawn, most likely first.

    `alignments` are the ways to split the output into screens. Duplicates and guesses that fail the
    checks in `audit.py` are dropped. A guess that shows the starting pattern only needs the
    alignment check, since the match confirms the board's position and symbols.
    """

    def passes(reading: Reading) -> bool:
        check_deadline()
        is_settled = given.is_shown_on(reading.boards)
        return is_aligned(reading) and (is_settled or accounts_for_the_picture(reading))

    seen = set()
    for screens, guess in islice(_guesses(alignments, given, check_deadline), _MAX_GUESSES):
        if not passes(guess):
            continue
        reading = locate_boards(screens, guess.layout, guess.layout.decoder.symbols_of(screens))
        if reading and passes(reading):
            cells = _fingerprint(reading.boards)
            if cells not in seen:
                seen.add(cells)
                yield reading


def _guesses(
    alignments: Iterable[Screens], given: Given, check_deadline: Callable[[], None]
) -> Iterator[tuple[Screens, Reading]]:
    """Yield (screens, guess at how their board is drawn), most likely first.

    `alignments` are the ways to split the output into screens, and only the first few screens are
    examined. A guess whose changes the rule predicts exactly is yielded at once, before others are
    scored. Next come those that show the starting pattern, preferably at its exact size, and then
    those that follow another rule.
    """
    others: list[tuple[tuple[int, bool, float], Screens, Reading]] = []
    for screens in alignments:
        for guess in filter(None, _sample_readings(_sample_of(screens), given)):
            check_deadline()
            before, after = guess.boards.changes()
            _, share = best_fit_skip(before, after, given.task)
            changes = int(np.count_nonzero(before != after))
            if share == 1 and changes >= MIN_EVIDENCE:
                yield screens, guess
            else:
                score = share * changes / (changes + MIN_EVIDENCE)  # few may agree by chance
                is_sparse = 2 * guess.boards.alive[0].mean() < 1  # or else it may be inverted
                has_a_rule = is_sparse and follows_a_local_rule(before, after)
                shows_the_start = given.is_shown_on(guess.boards)
                has_its_size = guess.boards.alive.shape[1:] in map(np.shape, given.starts)
                rank = shows_the_start + (shows_the_start and has_its_size), has_a_rule, score
                others.append((rank, screens, guess))
    for _, screens, guess in sorted(others, key=lambda each: each[0], reverse=True):
        yield screens, guess


def _sample_readings(sample: Screens, given: Given) -> Iterator[Reading | None]:
    """Yield the boards found on the `sample` screens under each guess at how cells are drawn.

    A guess may have two cell symbols or more. It yields None if it finds no board.
    """
    for decoder in decoders_for(sample):
        symbols = decoder.symbols_of(sample)
        pairs = _likely_pairs(symbols)
        for one, other in pairs:
            for layout in _layouts(decoder, symbols, one, other):
                yield locate_boards(sample, layout, symbols)
        changing = symbols[[0, len(symbols) // 2]][:, (symbols != symbols[0]).any(axis=0)]
        most_common = [
            mark for each in changing.tolist() for mark, _ in Counter(each).most_common(1)
        ]
        for dead in dict.fromkeys([*chain(*pairs[:1]), *most_common]):
            looks = other_looks(symbols, dead)
            if len(looks) > 1:
                merged = np.where(np.isin(symbols, looks), looks[0], symbols)
                for layout in _layouts(decoder, merged, dead, looks[0]):
                    if layout.dead == dead:
                        found = with_looks_classified(layout, symbols, looks, given.task)
                        yield locate_boards(sample, found, found.decoder.symbols_of(sample))


def _fingerprint(boards: Boards) -> bytes:
    """Return the boards, cropped to their live cells, as bytes for detecting duplicate guesses."""
    rows, columns = boards.live_bounds().slices_in(NO_BOX)
    return boards.alive[:, rows, columns].tobytes()


def _sample_of(screens: Screens) -> Screens:
    """Return just enough of the opening screens to show several changes, up to a limit."""
    sample = screens.first(10 * SCREENS_SAMPLED)
    differs = (sample.chars[1:] != sample.chars[:-1]).any(axis=(1, 2))
    if sample.styles is not None:
        differs |= (sample.styles[1:] != sample.styles[:-1]).any(axis=(1, 2))
    return screens.first(int(np.searchsorted(differs.cumsum(), SCREENS_SAMPLED)) + 1)


def _layouts(decoder: Decoder, symbols: Array, one: int, other: int) -> Iterator[Layout]:
    """Yield guesses at the cells' spacing, with each of two symbols as the live one."""
    is_one = symbols == one
    is_other = symbols == other
    flips = ((is_one[1:] & is_other[:-1]) | (is_other[1:] & is_one[:-1])).sum(axis=0)
    for dead, alive in (one, other), (other, one):
        is_alive = is_one if alive == one else is_other
        weights = flips if flips.any() else is_alive[0]
        across = _spacings(weights.sum(axis=0), _MAX_CELL_WIDTH, is_alive)
        down = _spacings(weights.sum(axis=1), _MAX_CELL_HEIGHT, is_alive.swapaxes(1, 2))
        yield from (Layout(decoder, dead, alive, *each) for each in product(across, down))


def _likely_pairs(symbols: Array) -> list[tuple[int, int]]:
    """Return the symbols that most often turn into each other, or if none do, the commonest."""
    differs = symbols[1:] != symbols[:-1]
    before, after = symbols[:-1][differs], symbols[1:][differs]
    marks, counts = np.unique(symbols[0], return_counts=True)
    top_three = marks[np.argsort(-counts)[:3]].tolist()
    most_common = list(combinations(sorted(top_three), 2))
    if not len(before):
        return most_common
    marks, numbers = np.unique([before, after], return_inverse=True)
    sources, targets = numbers.reshape(2, -1)
    codes, counts = np.unique(sources * len(marks) + targets, return_counts=True)
    # How often one symbol turns into another, by their indices in `marks`.
    turns = {divmod(code, len(marks)): count for code, count in zip(codes, counts, strict=True)}

    def rank(pair: tuple[int, int]) -> tuple[float, bool]:
        """Rank by changes in both directions: cells toggle, but counters and text do not."""
        fewer, more = sorted((turns.get(pair, 0), turns.get(pair[::-1], 0)))
        return -(fewer + more / 10), BLANK in marks[list(pair)]

    pairs = sorted(dict.fromkeys((min(pair), max(pair)) for pair in turns), key=rank)
    turning = [(int(marks[one]), int(marks[other])) for one, other in pairs[:_PAIRS_TRIED]]
    if any(turns.get(pair[::-1]) and turns.get(pair) for pair in pairs):
        return turning
    return list(dict.fromkeys([*turning, *most_common]))


def _spacings(weights: Array, widest: int, is_alive: Array) -> list[slice]:
    """Return the likely spacings of cells along the last axis, as slices of screen positions.

    A slice may skip only the gaps between cells, or the repeated characters of a wide cell. The
    last slice skips nothing.
    """
    found = []
    (changes,) = (is_alive[..., 1:] != is_alive[..., :-1]).any(axis=(0, 1)).nonzero()
    runs_start = (is_alive[..., 1:] & ~is_alive[..., :-1]).sum(axis=(0, 1))
    for spacing in range(widest, 1, -1):
        by_phase = np.bincount(np.arange(len(weights)) % spacing, weights)
        starts = np.bincount(np.arange(1, len(weights)) % spacing, runs_start, spacing)
        if by_phase.max() >= NEARLY_ALL * by_phase.sum():
            found.append(slice(int(by_phase.argmax()), None, spacing))
        elif len(changes) and starts.max() >= NEARLY_ALL * starts.sum():
            found.append(slice(int(starts.argmax()), None, spacing))
    return [*found, slice(0, None, 1)]
