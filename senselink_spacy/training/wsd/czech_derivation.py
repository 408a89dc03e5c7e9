"""The words that a Czech word is derived from or gives rise to, by MorfFlex's derivation tree."""

from collections.abc import Iterator
from pathlib import Path

from senselink_spacy.errors import ModelError
from senselink_spacy.training.wsd.czech_corpus import Entry

_POS_OF_TAG = {"N": "n", "V": "v", "A": "a", "D": "r"}
_MOST_STEPS = 3


class Derivations:
    def __init__(self, dictionary: Path) -> None:
        from ufal import morphodita

        self._morpho = morphodita.Morpho.load(str(dictionary))
        self._tree = self._morpho and self._morpho.getDerivator()
        if not self._tree:
            raise ModelError(f"{dictionary} is no MorphoDiTa dictionary with derivations.")
        self._found = morphodita.TaggedLemmas()
        self._parent = morphodita.DerivatedLemma()
        self._children = morphodita.DerivatedLemmas()

    def relatives(self, entry: Entry) -> Iterator[tuple[Entry, int]]:
        """Each with its number of steps. A prefix changes the meaning, so it is no step."""
        level = [lemma for lemma, found in self._analyses(entry[0]) if found == entry]
        seen = set(level)
        for steps in range(1, _MOST_STEPS + 1):
            level = [
                other
                for lemma in level
                for other in self._linked(lemma)
                if other not in seen and _same_start(self._bare(lemma), self._bare(other))
            ]
            seen.update(level)
            for lemma in dict.fromkeys(level):
                analyses = self._analyses(self._morpho.rawLemma(lemma))
                for relative in dict.fromkeys(found for name, found in analyses if name == lemma):
                    yield relative, steps

    def _linked(self, lemma: str) -> list[str]:
        parents = [self._parent.lemma] if self._tree.parent(lemma, self._parent) else []
        self._tree.children(lemma, self._children)
        return parents + [child.lemma for child in self._children]

    def _analyses(self, word: str) -> list[tuple[str, Entry]]:
        self._morpho.analyze(word, self._morpho.NO_GUESSER, self._found)
        return [
            (found.lemma, (self._bare(found.lemma), _POS_OF_TAG[found.tag[0]]))
            for found in self._found
            if found.tag[0] in _POS_OF_TAG
        ]

    def _bare(self, lemma: str) -> str:
        return str(self._morpho.rawLemma(lemma)).lower()


def _same_start(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return (
        one[0] == other[0]
        and not longer[1:].startswith(shorter[:3])
        and not longer.endswith(shorter)
    )
