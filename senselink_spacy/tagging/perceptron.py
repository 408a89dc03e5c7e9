"""A discriminative trigram model, whose features are factored by the facets of a tag."""

from copy import copy
from itertools import pairwise

import numpy as np

from senselink_spacy.morphology.lattice import Lattice
from senselink_spacy.runtime.arrays import Array
from senselink_spacy.runtime.store import ModelData
from senselink_spacy.tagging import clauses, context
from senselink_spacy.tagging.codes import TagCodes
from senselink_spacy.tagging.emissions import NO_COLUMN, TAG_COLUMNS_START, WIDTH, score_nodes
from senselink_spacy.tagging.scorer import Nodes, Scorer
from senselink_spacy.tagging.tagset import Tagset

# The arrays of `by_tag`.
_CONTEXT_CODES, COLUMNS, NARROW_CODES, _CLAUSE_CODES = range(4)
_TEMPLATE_PARTS = 3
# The facts about so many words stay in the processor's cache until they are scored.
_WORDS_AT_ONCE = 1000


class Perceptron(Scorer):
    """Beyond a scorer's data it has its `weights` and features: `wide` templates, `narrow` pairs of
    a template and a view, and the `views` whose frequent `values` have a weight in each wide one.
    With the `valencies` of verbs, its templates may use the facts of `tagging.clauses` too.
    """

    def __init__(self, data: ModelData, tagset: Tagset) -> None:
        super().__init__(data, tagset)
        templates = [text.split() for text in (*data["wide"], *(t for t, _ in data["narrow"]))]
        names = sorted({name for template in templates for name in template})
        self._facts = context.ALL_FACTS if "valencies" in data else context.FACTS
        self.probes = context.probes(names, self._facts)
        self._anchors = sum(1 << anchor for anchor in set(self.probes[:, 0].tolist()))
        rows = [
            [*map(names.index, template), *[len(names)] * _TEMPLATE_PARTS] for template in templates
        ]
        self.templates = np.array([row[:_TEMPLATE_PARTS] for row in rows], np.int32)
        self.weights = data["weights"]
        self._sum_type = np.int16 if data["weights"].dtype == np.int8 else np.float32

    def _tag_rows(self, codes: TagCodes) -> list[Array]:
        roles = [int(facets.role) for facets in codes.facets]
        column_of = {code: n for n, code in enumerate(self.data["values"], TAG_COLUMNS_START)}
        values = codes.views(self.data["views"]).tolist()
        return [
            np.column_stack([codes.views(context.TAG_VIEWS), roles]),
            np.array(
                [[column_of.get(code, NO_COLUMN) for code in row] for row in values], np.uint8
            ),
            codes.views([view for _, view in self.data["narrow"]], "narrow"),
            np.column_stack([roles, [facets.agrees_with for facets in codes.facets]]),
        ]

    def describe(self, lattice: Nodes, records: Array, verdicts: Array) -> tuple[Array, Array]:
        facts, anchors = context.describe(
            records,
            lattice.sentence_starts,
            lattice.offsets,
            lattice.tags,
            lattice.rarities,
            verdicts,
            self.by_tag[_CONTEXT_CODES],
            len(self._facts),
            self._anchors,
        )
        if (valencies := self.data.get("valencies")) is not None:
            clauses.describe(lattice, self.by_tag[_CLAUSE_CODES], valencies, facts)
        return facts, anchors

    def node_scores(self, lattice: Nodes, facts: Array, anchors: Array, verdicts: Array) -> Array:
        emissions = np.empty(len(lattice.tags), np.float32)
        self._score(lattice, facts, anchors, verdicts, emissions)
        return emissions

    def _score(
        self, lattice: Nodes, facts: Array, anchors: Array, verdicts: Array, emissions: Array
    ) -> None:
        score_nodes(
            lattice.offsets,
            lattice.tags,
            lattice.lemma_cases,
            lattice.rarities,
            verdicts,
            facts,
            anchors,
            self.probes,
            self.templates,
            self.by_tag[COLUMNS],
            self.by_tag[NARROW_CODES],
            self.weights,
            np.empty(WIDTH + 1, self._sum_type),
            np.empty(len(self.probes) + 1, np.int64),
            np.empty((2, len(self.templates)), np.int64),
            emissions,
        )

    def _emissions(self, lattice: Lattice, records: Array, verdicts: Array) -> Array:
        if len(records) <= _WORDS_AT_ONCE:
            return self.node_scores(lattice, *self.describe(lattice, records, verdicts), verdicts)
        emissions, starts = np.empty(len(lattice.tags), np.float32), lattice.sentence_starts
        cuts = starts.searchsorted(range(0, len(records), _WORDS_AT_ONCE)).tolist()
        for first, last in pairwise(dict.fromkeys([*cuts, len(starts) - 1])):
            start, end = starts[first], starts[last]
            part = copy(lattice)
            part.sentence_starts = starts[first : last + 1] - start
            part.offsets = lattice.offsets[start : end + 1]
            facts, anchors = self.describe(part, records[start:end], verdicts)
            self._score(part, facts, anchors, verdicts, emissions)
        return emissions
