"""Where frames are kept: compressed, and on disk once there are many."""

import io
import pickle
import tempfile
import zlib
from array import array
from collections import deque
from typing import BinaryIO

from termgrid.base import InputError
from termgrid.frames.frame import Frame

MAX_BYTES, MAX_FRAMES = 2**30, 1_000_000
_SEGMENTS = 16  # the oldest frames go a segment at a time
_BYTES_IN_MEMORY = 8 * 2**20


def pack(frame: Frame) -> bytes:
    """Compress a frame. Looking only for runs is much quicker than zlib's usual search."""
    packer = zlib.compressobj(level=1, strategy=zlib.Z_RLE)
    return packer.compress(pickle.dumps(frame, pickle.HIGHEST_PROTOCOL)) + packer.flush()


class _Segment:
    """Holds a run of frames: the first run in memory, and each later one in a file."""

    def __init__(self, first: int) -> None:
        self.first = first
        self.ends = array("Q", [0])
        self.times = array("d")
        # With no buffer, a failed write spoils no earlier frame.
        self.file: BinaryIO = tempfile.TemporaryFile(buffering=0) if first else io.BytesIO()  # noqa: SIM115

    @property
    def is_full(self) -> bool:
        most_bytes = MAX_BYTES // _SEGMENTS if self.first else _BYTES_IN_MEMORY
        return self.ends[-1] >= most_bytes or len(self.ends) > MAX_FRAMES // _SEGMENTS

    def append(self, packed: bytes, seconds: float) -> None:
        self.file.seek(self.ends[-1])
        written = 0
        while written < len(packed):  # a disk that is nearly full takes a part before it fails
            written += self.file.write(packed[written:])
        self.ends.append(self.ends[-1] + written)
        self.times.append(seconds)


class FrameStore:
    """Keeps the latest frames, whose numbers stay the same when older ones have gone."""

    def __init__(self) -> None:
        self.count = 0
        self._segments = deque([_Segment(0)])

    @property
    def oldest(self) -> int:
        return self._segments[0].first

    def append(self, packed: bytes, seconds: float) -> None:
        try:
            if self._segments[-1].is_full:
                self._segments.append(_Segment(self.count))
            self._segments[-1].append(packed, seconds)
        except OSError as error:
            cause = f"frames from {self.count} on cannot be kept: {str(error.strerror).lower()}"
            raise InputError(f"{cause}; set TMPDIR to a folder with more room") from None
        self.count += 1
        size = sum(segment.ends[-1] for segment in self._segments)
        if len(self._segments) > 1 and (size > MAX_BYTES or self.count - self.oldest > MAX_FRAMES):
            self._segments.popleft().file.close()

    def seconds_at(self, number: int) -> float:
        segment = self._segment_of(number)
        return segment.times[number - segment.first]

    def frame(self, number: int) -> Frame:
        segment = self._segment_of(number)
        start, end = segment.ends[number - segment.first : number - segment.first + 2]
        segment.file.seek(start)
        # A pickle can run anything, but these were made by `pack` in this process.
        frame: Frame = pickle.loads(zlib.decompress(segment.file.read(end - start)))
        return frame

    def close(self) -> None:
        for segment in self._segments:
            segment.file.close()

    def _segment_of(self, number: int) -> _Segment:
        return next(each for each in reversed(self._segments) if each.first <= number)
