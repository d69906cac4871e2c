"""A bounded cache that evicts incrementally, so that it never causes a pause."""

from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class GenerationalCache(Generic[K, V]):
    """A generational cache of at most twice `size` entries, which approximates LRU eviction.

    An entry that is not used for `size` puts may be evicted. New entries go in the young
    generation. When that is full it becomes the old generation, from which a hit moves an entry
    back to the young. The previous old generation is evicted: `get` no longer sees its entries, and
    each `put` frees one.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._young: dict[K, V] = {}
        self._old: dict[K, V] = {}
        self._evicted: dict[K, V] = {}

    def get(self, key: K) -> V | None:
        value = self._young.get(key)
        if value is None and self._old:
            value = self._old.pop(key, None)
            if value is not None:
                self.put(key, value)
        return value

    def put(self, key: K, value: V) -> V:
        if len(self._young) >= self._size:
            self._evicted = self._old
            self._old = self._young
            self._young = {}
        self._young[key] = value
        # Freeing a whole generation at once would noticeably delay keyboard input.
        if self._evicted:
            self._evicted.popitem()
        return value
