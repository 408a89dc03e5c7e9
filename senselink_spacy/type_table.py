"""A row of numbers for each type, looked up by its hashes with no Python work per token."""

import mmap
from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from senselink_spacy.arrays import Array
from senselink_spacy.jit import kernel

Note = TypeVar("Note")

_MIXER = np.uint64(0x9E3779B97F4A7C15)


class TypeTable(Generic[Note]):
    """A type is given by the columns `first` to `last` of a token's hashes. Beside its row it has
    a note for Python to read. The table starts afresh when it is full."""

    def __init__(
        self, first: int, last: int, width: int, limit: int, dtype: DTypeLike = np.int64
    ) -> None:
        self._columns = first, last + 1
        self._width = width
        self._limit = limit
        self._dtype = dtype
        self._clear(0)

    def numbers(
        self,
        hashes: Array,
        describe: Callable[[list[int]], tuple[ArrayLike, list[Note]]],
    ) -> Array:
        """Each token's place in `rows` and `notes`. `describe` gives both for new types, from the
        position of one token of each."""
        count = len(self.notes)
        if count > self._limit or count + len(hashes) > len(self.rows):
            self._clear(len(hashes))
            count = 0
        numbers = np.empty(2 * len(hashes), np.int32)
        new = _look_up(hashes, *self._columns, self._slots, count, numbers)
        if new:
            try:
                rows, notes = describe(numbers[len(hashes) : len(hashes) + new].tolist())
                self.rows[count : count + new] = rows
                self.notes += notes
            except BaseException:
                self._clear(0)
                raise
        return numbers[: len(hashes)]

    def notes_of(self, numbers: Array) -> list[Note]:
        return list(map(self.notes.__getitem__, numbers.tolist()))

    def _clear(self, tokens: int) -> None:
        capacity = self._limit + max(2 * tokens, 1 << 14)
        self._slots = _zeros(1 << (capacity * 5 // 4).bit_length(), 2, np.uint64)
        self.rows = _zeros(capacity, self._width, self._dtype)
        self.notes: list[Note] = []


def _zeros(length: int, width: int, dtype: DTypeLike) -> Array:
    """They take memory only when written, and give it back. On the C heap they would do neither."""
    pages = mmap.mmap(
        -1, max(1, length * width * np.dtype(dtype).itemsize), access=mmap.ACCESS_COPY
    )
    return np.ndarray((length, width), dtype, pages)


@kernel
def _look_up(hashes: Array, first: int, end: int, slots: Array, count: int, out: Array) -> int:
    """Writes the tokens' numbers, and after them the positions at which new types came."""
    mask = len(slots) - 1
    new = 0
    for position in range(len(hashes)):
        key = _MIXER
        for column in range(first, end):
            key = (key ^ hashes[position, column]) * _MIXER
            key ^= key >> np.uint64(29)
        slot = np.int64(key >> np.uint64(8)) & mask
        while slots[slot, 1] != 0 and slots[slot, 0] != key:
            slot = (slot + 1) & mask
        if slots[slot, 1] == 0:
            slots[slot, 0] = key
            slots[slot, 1] = count + new + 1
            out[len(hashes) + new] = position
            new += 1
        out[position] = np.int64(slots[slot, 1]) - 1
    return new
