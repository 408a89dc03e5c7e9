"""WordNet's lemmas as words for the English lexicon, which works out their other forms."""

from collections import Counter
from typing import Any

_TAGS = {
    "n": "NOUN Number=Sing NN",
    "v": "VERB VerbForm=Inf VB",
    "a": "ADJ Degree=Pos JJ",
    "r": "ADV  RB",
}
_NAME_TAG = "PROPN Number=Sing NNP"
_SHORTEST = 3
# SemCor's counts are of a corpus four times the treebank's size, and of another kind of text.
_SEMCOR_USES = 8


def wordnet_words(wordnet: Any) -> dict[tuple[str, str, str], int]:
    uses = Counter[tuple[str, str, str]]()
    for pos, tag in _TAGS.items():
        for synset in wordnet.all_synsets(pos):
            for lemma in synset.lemmas():
                name = lemma.name()
                if name.isalpha() and len(name) >= _SHORTEST and (name.islower() or name.istitle()):
                    is_name = pos == "n" and name.istitle()
                    uses[name, name, _NAME_TAG if is_name else tag] += lemma.count()
    return {word: 1 + count // _SEMCOR_USES for word, count in uses.items()}
