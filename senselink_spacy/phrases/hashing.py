"""Keys of 31 bits, and tables of them. Stored models depend on these functions never changing."""

import numpy as np

from senselink_spacy.runtime.arrays import Array
from senselink_spacy.runtime.jit import inlined, int64, kernel, unsigned

KEY_BITS = 0x7FFFFFFF


def combine(first: int, second: int) -> int:
    """One key from two. It is never zero, which marks an empty slot."""
    key = (first * 0x3C6EF35F + second * 0x2545F491 + 1) & KEY_BITS
    key = (key ^ (key >> 15)) * 0x2C1B3C6D & KEY_BITS
    key ^= key >> 13
    return key + (key == 0)


mix = inlined(combine)


@inlined
def slot_of(keys: Array, key: int) -> int:
    """The slot that has the key, or else the empty one where it belongs."""
    mask = len(keys) - 1
    slot = key & mask
    while int64(keys[unsigned(slot)]) != key and keys[unsigned(slot)] != 0:
        slot = (slot + 1) & mask
    return slot


def empty_keys(count: int) -> Array:
    """A table that `count` keys fill by less than three fifths."""
    return np.zeros(1 << int(count / 0.6 + 1).bit_length(), np.int32)


@kernel
def claim_slots(keys: Array, wanted: Array, room: int, slots: Array) -> int:
    """Gives each wanted key its slot, adding up to `room` new keys; the rest get -1. Returns the
    room that is left."""
    for index in range(len(wanted)):
        slot = slot_of(keys, int64(wanted[index]))
        if keys[slot] == 0 and room > 0:
            keys[slot] = wanted[index]
            room -= 1
        slots[index] = slot if keys[slot] else -1
    return room


def keyed_table(keys: Array, values: Array) -> tuple[Array, Array]:
    """Distinct keys and their values, each in its slot."""
    table, slots = empty_keys(len(keys)), np.empty(len(keys), np.int32)
    claim_slots(table, keys.astype(np.int32), len(keys), slots)
    placed = np.zeros((len(table), *values.shape[1:]), values.dtype)
    placed[slots] = values
    return table, placed
