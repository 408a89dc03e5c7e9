"""The letters and the traits of word types, as kernels read them."""

import numpy as np

from senselink_spacy.morphology.guesser import NUMBER, SYMBOL, shape_of
from senselink_spacy.runtime.arrays import Array, code_points, with_room
from senselink_spacy.runtime.jit import kernel
from senselink_spacy.segmentation.normalising import normal_form
from senselink_spacy.segmentation.sentences import may_end_sentence

# The columns of `WordTypes.rows`.
FIRST_LETTER, TRAITS = range(2)
# A type's traits are the code of its `shape_of`, and these flags. A mixed word has letters and
# other characters. A plain one is three Latin letters or more, all small but perhaps the first.
SHAPE_BITS = 0xFF
IS_SPACE, STARTS_UPPER, IS_UPPER, IS_ALPHA, IS_MIXED, IS_PLAIN, MAY_END_SENTENCE = (
    1 << bit for bit in range(8, 15)
)

_SMALL, _CAPITAL = 1, 2
_LATIN = np.array(
    [c.isalpha() * (_SMALL * c.islower() + _CAPITAL * c.isupper()) for c in map(chr, range(0x180))],
    np.uint8,
)


def traits_of(text: str) -> int:
    """All but `IS_PLAIN`."""
    word = normal_form(text)
    shape = shape_of(word)
    traits = ord(shape) | (STARTS_UPPER | IS_UPPER * word.isupper()) * word[0].isupper()
    if word.isalpha():
        return traits | IS_ALPHA
    traits |= IS_MIXED * (shape not in (NUMBER, SYMBOL))
    return traits | IS_SPACE * word.isspace() | MAY_END_SENTENCE * may_end_sentence(word)


_USUAL_TRAITS = np.array([0, *(traits_of(word) | IS_PLAIN for word in ("word", "Word"))], np.int32)


class WordTypes:
    """Type `t` is written `texts[t]`. In normal form and lower case, it has the `letters` from
    `rows[t, FIRST_LETTER]` up to the next row's. Both arrays have spare room at the end."""

    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        self.rows: Array = np.zeros((1, 2), np.int32)
        self.letters: Array = np.zeros(0, np.int32)
        self.count = self.letter_count = 0
        if texts:
            self.catch_up()

    def catch_up(self) -> None:
        """Take in what has been appended to `texts`."""
        texts, first = self.texts, self.count
        new = texts[first:]
        both = [*new, *map(str.lower, map(normal_form, new))]
        lengths, codes = np.fromiter(map(len, both), np.int32), code_points("".join(both))
        rows = self.rows = with_room(self.rows, len(texts) + 1)
        self.letters = with_room(self.letters, self.letter_count + len(codes))
        if unusual := _take_in(codes, lengths, first, _LATIN, _USUAL_TRAITS, rows, self.letters):
            cells = rows.data
            for number in lengths[:unusual].tolist():
                cells[number, TRAITS] = traits_of(texts[number])
        self.count, self.letter_count = len(texts), rows.item(len(texts), FIRST_LETTER)


@kernel
def _take_in(
    codes: Array,
    lengths: Array,
    first: int,
    latin: Array,
    usual: Array,
    rows: Array,
    letters: Array,
) -> int:
    """Reads the types as written and then in lower case. Leaves `lengths` starting with the numbers
    of those that are not as simple as *word* and *Word*, and returns their count."""
    count, place, unusual = len(lengths) // 2, 0, 0
    for new in range(count):
        opening, rest = 0, _SMALL * (lengths[new] > 2)
        for step in range(lengths[new]):
            kind = latin[codes[place]] if codes[place] < len(latin) else 0
            opening, rest = (opening, rest & kind) if step else (kind, rest)
            place += 1
        number = lengths[unusual] = first + new
        rows[number, TRAITS] = usual[opening * rest]
        rows[number + 1, FIRST_LETTER] = rows[number, FIRST_LETTER] + lengths[count + new]
        unusual += opening * rest == 0
    for step in range(len(codes) - place):
        letters[rows[first, FIRST_LETTER] + step] = codes[place + step]
    return unusual
