"""Reading sets as integer ids and flat arrays."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

import numpy as np

from senselink_spacy.arrays import Array
from senselink_spacy.memo import Memo
from senselink_spacy.morphology.readings import CASES, Candidate, Edit, ReadingSet, encode_set
from senselink_spacy.store import ModelData

Item = TypeVar("Item", bound=Hashable)


class Numbering(dict[Item, int], Generic[Item]):
    """Gives each new item the next number. `in_order[number]` is the way back."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self.in_order = list(items)
        self.update(zip(self.in_order, range(len(self.in_order)), strict=True))

    def __missing__(self, item: Item) -> int:
        number = self[item] = len(self.in_order)
        self.in_order.append(item)
        return number


class ReadingTable:
    """Numbers reading sets, tags and edits. It only grows, so an id stays valid.

    Set `s` owns the rows `offsets[s]:offsets[s + 1]` of `rows`, each a tag, an edit, a rarity
    and the index of the edit's case in `CASES`. Both arrays have spare room at the end, and are
    replaced when it runs out.
    """

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.tags: Numbering[str] = Numbering()
        self.edits: Numbering[Edit] = Numbering()
        self.sources: list[str] = []
        self.offsets: Array = np.zeros(1, np.int32)
        self.rows: Array = np.zeros((0, 4), np.int32)
        self.encoded: Memo[int, str] = Memo(self._encode)
        self.by_encoding: Memo[str, int] = Memo(lambda text: self.add(ReadingSet.decode(text)))
        self._added: dict[ReadingSet, int] = {}
        self._edit_texts: Memo[int, str] = Memo(lambda edit: self.edits.in_order[edit].encode())

    def __len__(self) -> int:
        return len(self.sources)

    def add(self, readings: ReadingSet) -> int:
        if (known := self._added.get(readings)) is not None:
            return known
        number = self._added[readings] = len(self.sources)
        start = int(self.offsets[number])
        end = start + len(readings.candidates)
        self.offsets = _with_room(self.offsets, number + 2)
        self.rows = _with_room(self.rows, end)
        self.offsets[number + 1] = end
        self.rows[start:end] = [
            (self.tags[tag], self.edits[edit], rarity, CASES.index(edit.case))
            for edit, tag, rarity in readings.candidates
        ]
        self.sources.append(readings.source)
        return number

    def __getitem__(self, number: int) -> ReadingSet:
        tags, edits = self.tags.in_order, self.edits.in_order
        rows = self.rows_of(number)
        candidates = [Candidate(edits[edit], tags[tag], rarity) for tag, edit, rarity, _ in rows]
        return ReadingSet(self.sources[number], tuple(candidates))

    def rows_of(self, number: int) -> list[list[int]]:
        rows: list[list[int]] = self.rows[self.offsets[number] : self.offsets[number + 1]].tolist()
        return rows

    def _encode(self, number: int) -> str:
        tags, edits = self.tags.in_order, self._edit_texts
        fields = [(edits[edit], tags[tag], rarity) for tag, edit, rarity, _ in self.rows_of(number)]
        text = encode_set(self.sources[number], self.name, fields)
        self.by_encoding[text] = number
        return text

    def to_data(self) -> ModelData:
        sources = Numbering[str]()
        return {
            "tags": self.tags.in_order[:],
            "edits": [list(edit) for edit in self.edits.in_order],
            "set_sources": np.array([sources[source] for source in self.sources], np.uint8),
            "sources": sources.in_order,
            "sizes": np.diff(self.offsets[: len(self) + 1]).astype(np.uint16),
            "columns": {
                str(number): column.astype(np.min_scalar_type(column.max()))
                for number, column in enumerate(self.rows[: self.offsets[len(self)]].T)
            },
        }

    @classmethod
    def from_data(cls, data: ModelData, name: str) -> "ReadingTable":
        table = cls(name)
        table.tags = Numbering(data["tags"])
        table.edits = Numbering(map(Edit._make, data["edits"]))
        table.sources = [data["sources"][source] for source in data["set_sources"].tolist()]
        table.offsets = np.concatenate([[0], data["sizes"]]).cumsum().astype(np.int32)
        table.rows = np.stack(list(data["columns"].values()), axis=1, dtype=np.int32)
        return table


def _with_room(values: Array, length: int) -> Array:
    if length <= len(values):
        return values
    grown = np.zeros((length + length // 4 + 64, *values.shape[1:]), values.dtype)
    grown[: len(values)] = values
    return grown
