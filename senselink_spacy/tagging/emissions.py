"""The perceptron's score for each node.

A wide feature has a run of `WIDTH` weights, one for each frequent value of a tag's facets, so
one vector addition scores all the readings of a word. A narrow feature has a weight of its own
for each value of one view of the tag. All lie, hashed and overlapping, in one table.
"""

import numpy as np

from senselink_spacy.morphology.readings import RARITIES
from senselink_spacy.runtime.arrays import Array
from senselink_spacy.runtime.jit import inlined, kernel, unsigned
from senselink_spacy.runtime.prefetch import prefetch
from senselink_spacy.tagging.viterbi import IMPOSSIBLE

WIDTH = 128
# A run starts with a weight for each rarity, and one for each of the four letter cases of a lemma.
TAG_COLUMNS_START = RARITIES + 4
# The column of a facet's value that is too rare to have a weight.
NO_COLUMN = WIDTH
_CACHE_LINE = 64
_MIX = 0x2545F4914F6CDD1D


@inlined
def hash_features(
    facts: Array,
    anchors: Array,
    word: int,
    probes: Array,
    templates: Array,
    seen: Array,
    out: Array,
    row: int,
) -> None:
    """Each row of `templates` joins three probes; the one past the last stands for nothing."""
    for probe in range(len(probes)):
        anchor, column = unsigned(probes[probe, 0]), unsigned(probes[probe, 1])
        if probes[probe, 1] == facts.shape[1]:
            value = anchors[word, anchor, 1]
        else:
            value = facts[unsigned(anchors[word, anchor, 0]), column]
        seen[probe] = (value + probe + 1) * _MIX
    seen[len(probes)] = 0
    for f in range(len(templates)):
        code = seen[unsigned(templates[f, 0])] + 3 * seen[unsigned(templates[f, 1])]
        code += 5 * seen[unsigned(templates[f, 2])] + f
        out[row, f] = ((code ^ (code >> 32)) * _MIX) >> 20


@kernel
def score_nodes(
    offsets: Array,
    tags: Array,
    lemma_cases: Array,
    rarities: Array,
    verdicts: Array,
    facts: Array,
    anchors: Array,
    probes: Array,
    templates: Array,
    columns: Array,
    narrow_codes: Array,
    weights: Array,
    sums: Array,
    seen: Array,
    features: Array,
    emissions: Array,
) -> None:
    """Fills `emissions`. The narrow features are the last templates. `sums` (`WIDTH + 1` numbers),
    `seen` (one more than the probes) and `features` (two rows of the templates) are scratch."""
    mask = len(weights) - 1
    wide = len(templates) - narrow_codes.shape[1]
    # A word's weights are fetched while those of the one before it are added up.
    word, row, count = -1, 0, len(offsets) - 1
    for following in range(count + 1):
        if following < count:
            choices = 0
            for node in range(unsigned(offsets[following]), unsigned(offsets[following + 1])):
                emissions[node] = IMPOSSIBLE if verdicts[node] else 0.0
                choices += not verdicts[node]
            if choices < 2:
                continue
            hash_features(facts, anchors, following, probes, templates, seen, features, 1 - row)
        if word >= 0:
            for column in range(WIDTH + 1):
                sums[column] = 0
            for f in range(wide):
                for line in range(3):
                    prefetch(weights, (features[1 - row, f] & mask) + line * _CACHE_LINE)
                run = unsigned(min(features[row, f] & mask, mask - WIDTH))
                for column in range(WIDTH):
                    sums[column] += weights[run + unsigned(column)]
            for node in range(unsigned(offsets[word]), unsigned(offsets[word + 1])):
                if not verdicts[node]:
                    tag, case = unsigned(tags[node]), unsigned(RARITIES + lemma_cases[node])
                    score = sums[unsigned(rarities[node])] + sums[case]
                    for view in range(columns.shape[1]):
                        score += sums[columns[tag, view]]
                    for f in range(narrow_codes.shape[1]):
                        code = features[row, unsigned(wide + f)] + narrow_codes[tag, f]
                        score += weights[unsigned(code & mask)]
                    emissions[node] = score
        word, row = following, 1 - row


def feature_codes(
    facts: Array, anchors: Array, words: Array, probes: Array, templates: Array
) -> Array:
    """A row of codes for each of the `words`, from which training finds the weights to change."""
    features = np.empty((len(words), len(templates)), np.int64)
    _hash_all(
        facts, anchors, words, probes, templates, np.empty(len(probes) + 1, np.int64), features
    )
    return features


@kernel
def _hash_all(
    facts: Array, anchors: Array, words: Array, probes: Array, templates: Array,
    seen: Array, features: Array,
) -> None:  # fmt: skip
    for row in range(len(words)):
        hash_features(facts, anchors, words[row], probes, templates, seen, features, row)
