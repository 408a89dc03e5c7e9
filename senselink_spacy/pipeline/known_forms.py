"""The words and lemmas that this process has met, which all components and vocabularies share."""

import os
from threading import RLock

from spacy.strings import StringStore

from senselink_spacy.arrays import Array
from senselink_spacy.morphology.forms import Forms
from senselink_spacy.morphology.word_types import WordTypes
from senselink_spacy.type_table import MOST_TYPES, TypeTable

_MOST_LETTERS = 12 * MOST_TYPES


class KnownForms:
    def __init__(self) -> None:
        # Components fill shared tables as they work, so threads take turns.
        self.lock = RLock()
        self._table = TypeTable[str](0, MOST_TYPES)
        self._types = WordTypes(self._table.notes)

    def of(self, hashes: Array, column: int, strings: StringStore) -> Forms:
        """The strings with the hashes in one column. A hash means the same in every vocabulary."""

        def texts(positions: list[int]) -> tuple[list[int], list[str]]:
            keys = hashes[:, column].data
            return [], [strings[keys[position]] for position in positions]

        with self.lock:
            table, types = self._table, self._types
            if types.letter_count > _MOST_LETTERS:
                table.clear()
            numbers = table.numbers(hashes, range(column, column + 1), texts)
            if types.texts is not table.notes:
                types = self._types = WordTypes(table.notes)
            elif types.count < len(table.notes):
                types.catch_up()
        return Forms(types, numbers)


KNOWN_FORMS = KnownForms()
if hasattr(os, "register_at_fork"):  # a child must not inherit a table that is half written
    _release = KNOWN_FORMS.lock.release
    os.register_at_fork(
        before=KNOWN_FORMS.lock.acquire, after_in_parent=_release, after_in_child=_release
    )
