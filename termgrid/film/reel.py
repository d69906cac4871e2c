"""Where frames are kept: compressed, and on disk once there are many."""

import tempfile
from array import array
from collections import deque

from termgrid.errors import InputError
from termgrid.film.frame import Frame
from termgrid.film.packing import unpack

MAX_BYTES, MAX_FRAMES = 2**30, 1_000_000
_SEGMENTS = 16  # the oldest frames go a segment at a time
_BYTES_IN_MEMORY = 8 * 2**20


class _Segment:
    def __init__(self, first: int) -> None:
        self.first = first
        self.ends = array("Q", [0])
        self.file = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        if first:  # there are many already
            self.file.rollover()

    @property
    def is_full(self) -> bool:
        return self.ends[-1] >= MAX_BYTES // _SEGMENTS or len(self.ends) > MAX_FRAMES // _SEGMENTS


class Reel:
    """Frames keep their numbers when older ones have gone."""

    def __init__(self) -> None:
        self.count = 0
        self._segments = deque([_Segment(0)])

    @property
    def oldest(self) -> int:
        return self._segments[0].first

    def append(self, packed: bytes) -> None:
        try:
            if self._segments[-1].is_full:
                self._segments[-1].file.rollover()
                self._segments.append(_Segment(self.count))
            if len(self._segments) > _SEGMENTS:
                self._segments.popleft().file.close()
            segment = self._segments[-1]
            segment.file.seek(segment.ends[-1])
            segment.file.write(packed)
        except OSError as error:
            cause = str(error.strerror).lower()
            raise InputError(f"no more frames can be kept: {cause}; set TMPDIR") from None
        segment.ends.append(segment.ends[-1] + len(packed))
        self.count += 1

    def frame(self, number: int) -> Frame:
        segment = next(each for each in reversed(self._segments) if each.first <= number)
        start, end = segment.ends[number - segment.first : number - segment.first + 2]
        segment.file.seek(start)
        return unpack(segment.file.read(end - start))

    def close(self) -> None:
        for segment in self._segments:
            segment.file.close()
