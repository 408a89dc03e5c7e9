"""Compiles the inflected forms and the guesser's endings into a lexicon."""

from hashlib import sha256
from math import log, log2

import marisa_trie
import numpy as np
import srsly

from senselink_spacy.morphology.language import Morphology
from senselink_spacy.morphology.lexicon import LEXICON, Lexicon
from senselink_spacy.morphology.readings import RARITIES, Candidate, Edit, ReadingSet
from senselink_spacy.morphology.table import ReadingTable
from senselink_spacy.tagging.tagset import Tagset
from senselink_spacy.training.tagger.endings import learn_endings
from senselink_spacy.training.tagger.inflection import Entry, Inflections, Observations

_RARITY_RATIO = 4
# A reading this many times rarer than a form's likeliest is left out: if never seen, and if seen.
_MOST_UNSEEN_RATIO, _MOST_SEEN_RATIO = 1000, 3000
# How often a common word is written with a capital.
_CAPITALISED_SHARE = 0.08
# Forms expected less often than this in the corpus would double the lexicon and add nothing.
_LEAST_EXPECTED = 0.0003
_FREQUENCY_OF_ONE = 6


def induce_lexicon(
    observations: Observations,
    tagset: Tagset,
    morphology: Morphology,
) -> Lexicon:
    inflections = Inflections(observations, tagset, morphology)
    table = ReadingTable()
    endings = {key: table.add(readings) for key, readings in learn_endings(inflections)}
    set_numbers: dict[tuple[tuple[int, int], ...], int] = {}
    compiled: dict[str, tuple[int, int]] = {}
    for form in inflections.forms:
        weighed = _weighed_entries(inflections, form)
        top = max(weight for weight, _ in weighed)
        if top < _LEAST_EXPECTED:
            continue
        ranked = tuple(
            (int(log(top / weight, _RARITY_RATIO)), entry.bundle)
            for weight, entry in sorted(weighed, reverse=True)
            if top <= weight * (_MOST_SEEN_RATIO if entry.seen else _MOST_UNSEEN_RATIO)
        )
        if ranked not in set_numbers:
            set_numbers[ranked] = table.add(_reading_set(inflections, ranked))
        compiled[form] = set_numbers[ranked], max(round(log2(top)) + _FREQUENCY_OF_ONE, 0)

    forms = marisa_trie.Trie(compiled)
    columns = np.zeros((2, len(forms)), np.int64)
    columns[:, [forms[form] for form in compiled]] = np.array(list(compiled.values())).T
    data = {
        "forms": forms.tobytes(),
        "form_sets": columns[0].astype(np.min_scalar_type(len(table))),
        "form_frequencies": columns[1].astype(np.uint8),
        "endings": "\n".join(endings),
        "ending_sets": np.array(list(endings.values()), np.int32),
        "table": table.to_data(),
    }
    return Lexicon({**data, "digest": sha256(srsly.msgpack_dumps(data)).hexdigest()})


def _weighed_entries(inflections: Inflections, form: str) -> list[tuple[float, Entry]]:
    """A form with capitals may also be the same form with fewer."""
    lower = form.lower()
    spellings = [form] if form == lower else dict.fromkeys([form, form.capitalize(), lower])
    return [
        (entry.weight * (1 if spelling == form else _CAPITALISED_SHARE), entry)
        for spelling in spellings
        for entry in (*inflections.forms.get(spelling, ()), *inflections.prefixed_entries(spelling))
    ]


def _reading_set(inflections: Inflections, ranked: tuple[tuple[int, int], ...]) -> ReadingSet:
    candidates: dict[tuple[Edit, str], Candidate] = {}
    for rank, bundle in ranked:
        for edit, tag, doubt in sorted(
            inflections.bundles.in_order[bundle], key=lambda c: -inflections.tag_counts[c.tag]
        ):
            candidates.setdefault(
                (edit, tag), Candidate(edit, tag, min(rank + doubt, RARITIES - 1))
            )
    return ReadingSet(LEXICON, tuple(sorted(candidates.values(), key=lambda c: c.rarity)))
