"""Frame storage: compressed in blocks, and spilled to disk when large.

zlib takes as long as all the rest of reading a frame, so it runs in a thread pool. A block is
large enough to amortize the hand-off, and small enough to decompress in a few milliseconds.
"""

import io
import pickle
import tempfile
import zlib
from array import array
from bisect import bisect_right
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from typing import BinaryIO

from termgrid.base import InputError
from termgrid.frames.frame import Frame

MAX_BYTES = 2**30
MAX_FRAMES = 1_000_000
_SEGMENTS = 16  # the oldest frames are evicted one segment at a time
_BYTES_IN_MEMORY = 8 * 2**20
_BYTES_IN_A_BLOCK = 2**19
_MAX_PENDING_BLOCKS = 2  # being compressed, or decompressed in advance

Block = list[bytes]  # a pickle for each frame


class _Segment:
    """Consecutive compressed blocks. The first segment is in memory, and later ones are files."""

    def __init__(self, first: int) -> None:
        self.firsts = array("Q", [first])  # the number of each block's first frame, and the next
        self.ends = array("Q", [0])  # the offsets of the blocks' boundaries in the file
        # Unbuffered, so that a failed write cannot corrupt earlier frames.
        self.file: BinaryIO = tempfile.TemporaryFile(buffering=0) if first else io.BytesIO()  # noqa: SIM115

    @property
    def is_full(self) -> bool:
        max_bytes = MAX_BYTES // _SEGMENTS if self.firsts[0] else _BYTES_IN_MEMORY
        frames = self.firsts[-1] - self.firsts[0]
        return self.ends[-1] >= max_bytes or frames >= MAX_FRAMES // _SEGMENTS

    def append(self, compressed: bytes, frames: int) -> None:
        self.file.seek(self.ends[-1])
        written = 0
        while written < len(compressed):  # a nearly full disk does a partial write before failing
            written += self.file.write(compressed[written:])
        self.ends.append(self.ends[-1] + written)
        self.firsts.append(self.firsts[-1] + frames)

    def block_with(self, number: int) -> tuple[range, bytes]:
        """Return the range of frames in the block that has frame `number`, and its bytes."""
        index = bisect_right(self.firsts, number) - 1
        self.file.seek(self.ends[index])
        compressed = self.file.read(self.ends[index + 1] - self.ends[index])
        return range(*self.firsts[index : index + 2]), compressed


class FrameStore:
    """Stores the latest frames. Frame numbers stay the same when older frames are evicted."""

    def __init__(self) -> None:
        self.count = 0
        self._segments = deque([_Segment(0)])
        self._times = array("d")  # of each frame, from the oldest on
        self.uniformity = array("f")  # of each frame, from the oldest on
        self._unwritten: Block = []  # frames being compressed, followed by the newest ones
        self._pending: deque[tuple[Future[bytes], int]] = deque()  # (job, frame count)
        self._newest_bytes = 0
        self._opened: dict[range, Future[Block]] = {}  # the last block read, and any after it
        self._workers = ThreadPoolExecutor(_MAX_PENDING_BLOCKS)

    @property
    def oldest(self) -> int:
        return self._segments[0].firsts[0]

    def wait_for_room(self) -> None:
        """Wait for the oldest block to be compressed, if too many blocks are queued.

        Other threads may read frames meanwhile.
        """
        if len(self._pending) > _MAX_PENDING_BLOCKS:
            self._pending[0][0].result()

    def append(self, frame: Frame, uniformity: float) -> None:
        if len(self._pending) > _MAX_PENDING_BLOCKS:
            self._write_block()
        self._unwritten.append(pickle.dumps(frame, pickle.HIGHEST_PROTOCOL))
        self._times.append(frame.seconds or 0)
        self.uniformity.append(uniformity)
        self._newest_bytes += len(self._unwritten[-1])
        self.count += 1
        if self._newest_bytes >= _BYTES_IN_A_BLOCK:
            block = self._unwritten[sum(frames for _, frames in self._pending) :]
            self._pending.append((self._workers.submit(_compressed, block), len(block)))
            self._newest_bytes = 0

    def seconds_at(self, number: int) -> float:
        return self._times[number - self.oldest]

    def frame(self, number: int) -> Frame:
        block = self._unwritten
        first = self.count - len(block)
        if number < first:
            numbers = self._open(number, written=first)
            block = self._opened[numbers].result()
            first = numbers.start
        # Unpickling can run arbitrary code, but `append` made these pickles in this process.
        frame: Frame = pickle.loads(block[number - first])
        return frame

    def close(self) -> None:
        self._workers.shutdown(wait=False)
        for segment in self._segments:
            segment.file.close()

    def _open(self, number: int, written: int) -> range:
        """Start decompressing a frame's block, and return the range of frames in it.

        If frames are being read in order, the next blocks are started as well.
        """
        known = [numbers for numbers in self._opened if numbers.stop > number]
        is_in_order = any(number in range(each.start, each.stop + 1) for each in self._opened)
        opened = {each: self._opened[each] for each in known if is_in_order}
        end = max((each.stop for each in opened), default=number)
        blocks_ahead = _MAX_PENDING_BLOCKS if is_in_order else 0
        while end < written and len(opened) <= blocks_ahead:
            segment = next(each for each in reversed(self._segments) if each.firsts[0] <= end)
            numbers, compressed = segment.block_with(end)
            opened[numbers] = self._workers.submit(_decompressed, compressed)
            end = numbers.stop
        self._opened = opened
        return next(iter(opened))

    def _write_block(self) -> None:
        """Wait for the oldest queued block to be compressed, and append it to the last segment.

        If the store then has too many bytes or frames, drop the oldest segment.
        """
        compressed, frames = self._pending[0]
        try:
            if self._segments[-1].is_full:
                self._segments.append(_Segment(self._segments[-1].firsts[-1]))
            self._segments[-1].append(compressed.result(), frames)
        except OSError as error:
            cause = f"frames from {self.count} on cannot be kept: {str(error.strerror).lower()}"
            raise InputError(f"{cause}; set TMPDIR to a folder with more room") from None
        self._pending.popleft()
        del self._unwritten[:frames]
        size = sum(segment.ends[-1] for segment in self._segments)
        if len(self._segments) > 1 and (size > MAX_BYTES or self.count - self.oldest > MAX_FRAMES):
            gone = self._segments.popleft()
            gone.file.close()
            for figures in self._times, self.uniformity:
                del figures[: self.oldest - gone.firsts[0]]


def _compressed(block: Block) -> bytes:
    """Compress with run-length encoding: on grids, faster than zlib's default and as small."""
    packer = zlib.compressobj(level=1, strategy=zlib.Z_RLE)
    return packer.compress(pickle.dumps(block, pickle.HIGHEST_PROTOCOL)) + packer.flush()


def _decompressed(compressed: bytes) -> Block:
    block: Block = pickle.loads(zlib.decompress(compressed, bufsize=2 * _BYTES_IN_A_BLOCK))
    return block
