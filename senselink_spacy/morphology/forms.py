"""The words of a batch as numbers of word types, whose letters kernels can read."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import DTypeLike

from senselink_spacy.arrays import Array, code_points, with_room
from senselink_spacy.lazy_column import LazyColumn
from senselink_spacy.morphology.guesser import shape_of
from senselink_spacy.morphology.readings import normal_form

# The columns of `WordTypes.rows`.
FIRST_LETTER, TRAITS = range(2)
# A type's traits are the code of its `shape_of`, and these flags.
SHAPE_BITS = 0xFF
IS_SPACE, STARTS_UPPER, IS_UPPER = 1 << 8, 1 << 9, 1 << 10


def _traits_of(word: str) -> int:
    traits = ord(shape_of(word))
    if word[0].isupper():
        return traits | STARTS_UPPER | IS_UPPER * word.isupper()
    return traits | IS_SPACE * word.isspace()


_USUAL_TRAITS = _traits_of("word")


class WordTypes:
    """Type `t` is written `texts[t]`. In normal form and lower case, it has the `letters` from
    `rows[t, FIRST_LETTER]` up to the next row's. Both arrays have spare room at the end."""

    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        self.rows: Array = np.zeros((1, 2), np.int32)
        self.letters: Array = np.zeros(0, np.int32)
        self.count = self.letter_count = 0
        self.catch_up()

    def catch_up(self) -> None:
        """Take in what has been appended to `texts`."""
        cells: list[int] = []
        lowers, end = [], self.letter_count
        for text in self.texts[self.count :]:
            word = normal_form(text)
            lowers.append(lower := word.lower())
            is_usual = word.islower() and len(word) > 2 and word.isalpha()
            traits = _USUAL_TRAITS if is_usual else _traits_of(word)
            end += len(lower)
            cells += traits, end
        count = self.count + len(lowers)
        self.rows, self.letters = with_room(self.rows, count + 1), with_room(self.letters, end)
        self.rows.ravel()[2 * self.count + 1 : 2 * count + 1] = cells
        self.letters[self.letter_count : end] = code_points("".join(lowers))
        self.count, self.letter_count = count, end


class Forms:
    """`numbers` (int32) has each word's type."""

    __slots__ = ("numbers", "types")

    def __init__(self, types: WordTypes, numbers: Array) -> None:
        self.types = types
        self.numbers = numbers

    @classmethod
    def of(cls, words: Sequence[str]) -> "Forms":
        numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
        return cls(WordTypes(list(numbers)), np.array([numbers[word] for word in words], np.int32))

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, position: int) -> str:
        text: str = self.types.texts[self.numbers.item(position)]
        return text

    def texts(self, start: int = 0, end: int | None = None) -> list[str]:
        return list(map(self.types.texts.__getitem__, self.numbers[start:end].tolist()))

    def arrays(self) -> tuple[Array, Array, Array]:
        return self.numbers, self.types.rows, self.types.letters


class TypeRows:
    """A row for each type, in which a kernel keeps what it has worked out. It starts as zeros."""

    def __init__(self, width: int, dtype: DTypeLike) -> None:
        self._rows: Array = np.zeros((0, width), dtype)
        self._holds_for: tuple[WordTypes, object] | None = None

    def of(self, types: WordTypes, source: object = None) -> Array:
        """`source` is whatever else the rows depend on."""
        if (types, source) != self._holds_for:
            self._holds_for, self._rows = (types, source), self._rows[:0]
        if types.count >= len(self._rows):
            self._rows = with_room(self._rows, types.count + 1)
        return self._rows


class FormColumn:
    """A number for each word, which `describe` works out once for each type."""

    def __init__(self, describe: Callable[[list[str]], Sequence[int]]) -> None:
        self._describe = describe
        self._texts: list[str] = []
        self._values = LazyColumn()

    def of(self, forms: Forms) -> Array:
        if forms.types.texts is not self._texts:
            self._texts, self._values = forms.types.texts, LazyColumn()
        return self._values.take(forms.numbers, forms.types.count, self._describe_types)

    def _describe_types(self, numbers: list[int]) -> Sequence[int]:
        texts = self._texts
        return self._describe([texts[number] for number in numbers])
