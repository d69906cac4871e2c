"""Compressing a frame.

zlib is slowest on what a grid mostly is: a few symbols in no order. So the three commonest bytes
first become two bits each, with the fourth code standing for "the next of the other bytes":

    three symbols | length | two-bit codes, four to a byte | the other bytes
"""

import pickle
import struct
import zlib

import numpy as np

from termgrid.film.frame import Frame

_HEADER = struct.Struct("<3sI")
_OTHER = 3
_SAMPLES = 256
_SHIFTS = np.array([0, 2, 4, 6], np.uint8)


def pack(frame: Frame) -> bytes:
    data = pickle.dumps(frame, pickle.HIGHEST_PROTOCOL)
    sample = np.frombuffer(data[:: (len(data) // _SAMPLES) | 1], np.uint8)
    counts = np.bincount(sample, minlength=256)
    common = bytes(counts.argsort()[-3:].tolist())
    table = bytearray([_OTHER] * 256)
    table[common[0]], table[common[1]], table[common[2]] = range(3)
    words = np.frombuffer(data.translate(table) + bytes(-len(data) % 4), "<u4")
    # The product has the four codes of a word side by side in its top byte.
    codes = ((words * np.uint32(0x01041040)) >> 24).astype(np.uint8)
    others = data.translate(None, common)
    # Codes that change all the time are as small as they will get.
    is_noise = counts[common[-1]] < 0.75 * len(sample) and len(others) < len(codes) // 4
    whole = _HEADER.pack(common, len(data)) + codes.tobytes() + others
    return zlib.compress(whole, level=0 if is_noise else 1)


def unpack(packed: bytes) -> Frame:
    """Only for what `pack` has made in this process, since a pickle can run anything."""
    data = zlib.decompress(packed)
    common, length = _HEADER.unpack_from(data)
    body, split = np.frombuffer(data, np.uint8, offset=_HEADER.size), (length + 3) // 4
    codes = ((body[:split, None] >> _SHIFTS) & 3).ravel()[:length]
    whole = np.frombuffer(common + b"\0", np.uint8)[codes]
    whole[codes == _OTHER] = body[split:]
    frame: Frame = pickle.loads(whole.tobytes())
    return frame
