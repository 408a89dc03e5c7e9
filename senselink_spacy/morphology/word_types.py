"""The letters and the traits of word types, as kernels read them."""

import numpy as np

from senselink_spacy.arrays import Array, code_points, with_room
from senselink_spacy.jit import kernel
from senselink_spacy.morphology.guesser import NUMBER, SYMBOL, shape_of
from senselink_spacy.morphology.readings import normal_form
from senselink_spacy.segmentation.sentences import may_end_sentence

# The columns of `WordTypes.rows`.
FIRST_LETTER, TRAITS = range(2)
# A type's traits are the code of its `shape_of`, and these flags. A mixed word has letters and
# other characters. A plain one has three small Latin letters or more, and nothing else.
SHAPE_BITS = 0xFF
IS_SPACE, STARTS_UPPER, IS_UPPER, IS_ALPHA, IS_MIXED, IS_PLAIN, MAY_END_SENTENCE = (
    1 << bit for bit in range(8, 15)
)

# A lone surrogate is no character, so no token has one.
_END = "\udcff"
_END_CODE = ord(_END)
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
    if text.isalpha():
        return traits | IS_ALPHA
    traits |= IS_MIXED * (shape not in (NUMBER, SYMBOL))
    return traits | IS_SPACE * word.isspace() | MAY_END_SENTENCE * may_end_sentence(text)


_USUAL_TRAITS = np.array([0, traits_of("word") | IS_PLAIN, traits_of("Word")], np.int32)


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
        texts, first = self.texts, self.count
        written = _END.join([*texts[first:], ""])
        lower = normal_form(written).lower()
        count, end = len(texts), self.letter_count + len(lower) - (len(texts) - first)
        self.rows, self.letters = with_room(self.rows, count + 1), with_room(self.letters, end + 1)
        rows, both = self.rows, code_points(written + lower)
        if unusual := _take_in(both, first, count, _LATIN, _USUAL_TRAITS, rows, self.letters):
            cells = rows.data
            for number in both[:unusual].tolist():
                cells[number, TRAITS] = traits_of(texts[number])
        self.count, self.letter_count = count, end


@kernel
def _take_in(
    both: Array, first: int, count: int, latin: Array, usual: Array, rows: Array, letters: Array
) -> int:
    """`both` has the types as written and then in lower case. It is left starting with the numbers
    of those that are not as simple as *word* and *Word*, whose count is returned."""
    place = unusual = 0
    for number in range(first, count):
        start, opening, rest = place, 0, _SMALL
        while both[place] != _END_CODE:
            kind = latin[both[place]] if both[place] < len(latin) else 0
            opening, rest = (kind, rest) if place == start else (opening, rest & kind)
            place += 1
        rows[number, TRAITS] = usual[opening * rest * (place > start + 2)]
        both[unusual] = number
        unusual += rows[number, TRAITS] == 0
        place += 1
    end = rows[first, FIRST_LETTER]
    for number in range(first, count):
        while both[place] != _END_CODE and end < len(letters):
            letters[end] = both[place]
            place, end = place + 1, end + 1
        rows[number + 1, FIRST_LETTER] = end
        place += 1
    return unusual
