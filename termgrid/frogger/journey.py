"""Simulating a move string on a road, for validation and replay."""

from termgrid.frogger.road import LANES, Road
from termgrid.frogger.rules import WAIT, Frog, Squash, play_frame


class Journey:
    """The result of playing moves on a road.

    The frog waits when the moves run out, and any moves past the last frame are ignored.
    """

    def __init__(self, road: Road, moves: str = "") -> None:
        self.road = road
        self.given = moves  # including any moves past the last frame
        self.moves = ""
        self.squash: Squash | None = None
        self._frogs = [Frog()]
        self.rewrite(0, moves)

    @property
    def length(self) -> int:
        """Return the number of frames played, the fatal one included."""
        return self.squash.frame + 1 if self.squash else self.road.frames

    @property
    def frog(self) -> Frog:
        """Return the frog as it ends the game, or as it was just before the squash."""
        return self._frogs[-1]

    @property
    def has_run_out(self) -> bool:
        """Return whether the frog was squashed while waiting after its moves ran out."""
        return self.squash is not None and self.squash.frame >= len(self.moves)

    def frog_at(self, frame: int) -> Frog:
        """Return the frog at the start of `frame`."""
        return self._frogs[min(frame, len(self._frogs) - 1)]

    def next_crossing(self, frame: int) -> int | None:
        """Return the first frame after `frame` at which the frog has crossed the road once more.

        Return None if it completes no more.
        """
        crossings = self.frog_at(frame).crossings
        later = range(frame + 1, len(self._frogs))
        return next((at for at in later if self._frogs[at].crossings > crossings), None)

    def rewrite(self, frame: int, moves: str) -> None:
        """Replace the moves from `frame` on with `moves`, and play the rest of the game again."""
        kept = self.moves[:frame].ljust(frame, WAIT)
        self.moves = (kept + moves)[: self.road.frames]
        del self._frogs[frame + 1 :]
        self.squash = None
        for at in range(len(self._frogs) - 1, self.road.frames):
            frog = self._frogs[-1]
            if at >= len(self.moves) and frog.row not in LANES:
                return  # nothing more can happen in a safe zone
            move = self.moves[at] if at < len(self.moves) else WAIT
            outcome = play_frame(self.road, at, frog, move)
            if isinstance(outcome, Squash):
                self.squash = outcome
                return
            self._frogs.append(outcome)
