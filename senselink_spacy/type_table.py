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
# A slot has a key, and then the type's number plus `_USE` for each of its tokens.
_USE = np.uint64(1 << 32)


class TypeTable(Generic[Note]):
    """A type is given by the columns `first` to `last` of a token's hashes. Beside its row it has
    a note for Python to read. A full table keeps only its commonest types."""

    def __init__(
        self, first: int, last: int, width: int, limit: int, dtype: DTypeLike = np.int64
    ) -> None:
        self._columns = first, last + 1
        self._width = width
        self._limit = limit
        self._dtype = dtype
        self.notes: list[Note]
        self._clear(0)

    def numbers(
        self,
        hashes: Array,
        describe: Callable[[list[int]], tuple[ArrayLike, list[Note]]],
    ) -> Array:
        """Each token's place in `rows` and `notes`. `describe` gives both for new types, from the
        position of one token of each."""
        if len(self.notes) > min(self._limit, len(self.rows) - len(hashes)):
            self._thin_out(len(hashes))
        count = len(self.notes)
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

    def _thin_out(self, tokens: int) -> None:
        recurring = self._slots[self._slots[:, 1] >= 2 * _USE]
        kept = recurring[recurring[:, 1].argsort()[::-1][: self._limit // 2]]
        numbers = (kept[:, 1] % _USE).astype(np.int32)
        rows, notes = self.rows.take(numbers, 0), self.notes_of(numbers)
        self._clear(tokens)
        _look_up(kept, 0, 1, self._slots, 0, np.empty(2 * len(kept), np.int32))
        self.rows[: len(rows)], self.notes = rows, notes

    def _clear(self, tokens: int) -> None:
        capacity = self._limit + max(2 * tokens, 1 << 14)
        self._slots = _zeros(1 << (capacity * 5 // 4).bit_length(), 2, np.uint64)
        self.rows = _zeros(capacity, self._width, self._dtype)
        self.notes = []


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
        key = hashes[position, first]
        for column in range(first + 1, end):
            key = (key ^ (key >> np.uint64(29))) * _MIXER + hashes[position, column]
        slot = np.int64((key * _MIXER) >> np.uint64(32)) & mask
        while slots[slot, 1] != 0 and slots[slot, 0] != key:
            slot = (slot + 1) & mask
        if slots[slot, 1] == 0:
            slots[slot, 0] = key
            slots[slot, 1] = count + new
            out[len(hashes) + new] = position
            new += 1
        out[position] = slots[slot, 1] % _USE
        # The count stops at its limit.
        slots[slot, 1] = max(slots[slot, 1], slots[slot, 1] + _USE)
    return new
