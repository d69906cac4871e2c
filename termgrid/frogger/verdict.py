"""The result of a journey: in words, as a small picture, and as data for JSON."""

from collections.abc import Iterator

from termgrid.frogger.journey import Journey
from termgrid.frogger.review import Review, legal_gridlocks
from termgrid.frogger.road import COLUMNS, LANES, ROWS, Road
from termgrid.frogger.rules import WAIT, Frog

_GRIDLOCK_WORDS = {
    "late": "stands still in frame 0",
    "early": "moves in frame 0",
    "full": "moves in every frame",
}


def figures(frog: Frog) -> list[str]:
    return [
        f"crossings {frog.crossings}",
        f"corners {len(frog.corners)}",
        f"confined {'yes' if frog.confined else 'no'}",
        f"score {frog.score}",
    ]


def all_moves(journey: Journey) -> str:
    """Return the moves, padded with waits to the length of the game."""
    return journey.moves.ljust(journey.road.frames, WAIT)


def verdict_data(journey: Journey) -> dict[str, object]:
    frog = journey.frog
    squash = journey.squash
    return {
        "frames": journey.road.frames,
        "moves": all_moves(journey),
        "legal": squash is None,
        "crossings": frog.crossings,
        "corners": len(frog.corners),
        "confined": frog.confined,
        "score": frog.score,
        "squashed": squash._asdict() if squash else None,
    }


def verdict_lines(journey: Journey) -> list[str]:
    """Return the score of a legal journey, or the road before and after the fatal move."""
    frog = journey.frog
    squash = journey.squash
    if not squash:
        return [f"legal for all {journey.road.frames} frames", *figures(frog)]
    before = _picture(journey.road, squash.frame, "@", frog.row, frog.column)
    after = _picture(journey.road, squash.frame + 1, "X", squash.row, squash.column)
    heading = f" before frame {squash.frame}".ljust(len(before[0]))
    heading += f"    after the move {all_moves(journey)[squash.frame]}"
    pictures = ("   ".join(pair) for pair in zip(before, after, strict=True))
    return [str(squash), "", heading, *pictures]


def review_data(journey: Journey, review: Review) -> dict[str, object]:
    return {
        "best_score": review.best_score,
        "losses": [loss._asdict() for loss in review.losses],
        "ran_out": journey.has_run_out,
        "legal_under": legal_gridlocks(journey),
    }


def review_lines(journey: Journey, review: Review) -> Iterator[str]:
    if journey.squash:
        yield ""
    if journey.has_run_out:
        yield f"the string ran out after {len(journey.moves)} moves, and the frog then waited"
    for name in legal_gridlocks(journey):
        yield f"it is legal with --gridlock {name}, where gridlock {_GRIDLOCK_WORDS[name]}"
    yield f"best score {review.best_score}"
    for loss in review.losses:
        fatal = " and leaves no way to live" if loss.frame == review.doomed_at else ""
        yield f"frame {loss.frame}: {loss.move} costs {loss.cost}{fatal}; {loss.better} is better"


def _picture(road: Road, frame: int, mark: str, row: int, column: int) -> list[str]:
    """Return the road in a border, with the frog marked: on the border if it left the grid."""
    inside = (road.view(y, frame) if y in LANES else ":" * COLUMNS for y in range(ROWS))
    plain = ("".join(char if " " <= char <= "~" else "#" for char in line) for line in inside)
    border = f"+{'-' * COLUMNS}+"
    lines = [border, *(f"|{line}|" for line in plain), border]
    x, y = column + 1, row + 1  # counting the border
    lines[y] = lines[y][:x] + mark + lines[y][x + 1 :]
    return lines
