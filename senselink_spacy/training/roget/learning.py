"""The learned alignment, in two passes.

The first ranks the paragraphs that list each word. The second lets the senses so placed vote, adds
paragraphs that don't list the word, and ranks them all.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from rich.progress import track

from senselink_spacy.arrays import Array
from senselink_spacy.training.roget.features import Block, TextFeatures
from senselink_spacy.training.roget.labels import Label
from senselink_spacy.training.roget.placements import Placement, shortlist
from senselink_spacy.training.roget.ranker import Ranker, examples_of
from senselink_spacy.training.roget.sources import Sources
from senselink_spacy.training.roget.votes import Votes

LABEL_WEIGHT = 0.95
RUNNER_UP_SHARE = 0.1


class Aligner:
    """Trains on `lessons` unless it is given `rankers`. `labels` settle their own senses."""

    def __init__(
        self,
        sources: Sources,
        labels: Sequence[Label] = (),
        lessons: Sequence[Label] = (),
        rankers: Sequence[Ranker] = (),
    ) -> None:
        self._sources = sources
        self._labels = {label.sense: label for label in labels}
        self._text_features = TextFeatures(sources)
        heads = sources.paragraph_head

        features, groups = self._first_features()
        first = (
            rankers[0]
            if rankers
            else Ranker.fit(examples_of(lessons, sources.listed, features, heads))
        )
        opinion = first.probabilities(features, sources.listed.senses)
        self._votes = Votes(sources, groups, opinion, labels)
        if not rankers:
            senses = sources.with_all_senses(lesson.sense for lesson in lessons)
            block, features = self._features(senses, {})
            rankers = first, Ranker.fit(examples_of(lessons, block.pairs, features, heads))
        self.rankers = rankers

    def placements(self) -> Iterator[list[Placement]]:
        """The ranked paragraphs of each sense in turn."""
        for senses in track(self._sources.word_blocks(), "Aligning senses"):
            block, features = self._features(senses, self._labels)
            pairs = block.pairs
            probabilities = self.rankers[1].probabilities(features, pairs.senses)
            for sense in self._labels.keys() & senses.tolist():
                rows = pairs.rows(sense)
                probabilities[rows] = self._settled(self._labels[sense], block, probabilities[rows])
            groups = block.places[0] - self._sources.group_starts[pairs.paragraphs]
            columns = pairs.paragraphs, probabilities, pairs.listed, groups
            found = list(map(Placement, *(column.tolist() for column in columns)))
            starts = pairs.senses.searchsorted(np.append(senses, senses[-1] + 1))
            yield from (shortlist(found[a:b]) for a, b in pairwise(starts.tolist()))

    def _first_features(self) -> tuple[Array, Array]:
        sources = self._sources
        features, groups = [], []
        for senses in sources.word_blocks(20_000):
            pairs = sources.listed_pairs(senses)
            if len(pairs.senses):
                block = Block(sources, pairs)
                features.append(self._text_features(block))
                groups.append(block.places[0])
        return np.concatenate(features), np.concatenate(groups)

    def _features(self, senses: Array, labels: dict[int, Label]) -> tuple[Block, Array]:
        ballots = self._votes.ballots(senses)
        block = Block(self._sources, self._votes.candidates(senses, ballots, labels))
        return block, np.hstack([self._text_features(block), self._votes.features(block, ballots)])

    def _settled(self, label: Label, block: Block, probabilities: Array) -> Array:
        rows = block.pairs.rows(label.sense)
        if label.best is None:
            heads = block.places[2][rows]
            credit = np.isin(heads, label.heads) * (probabilities + 0.1 * (heads == label.heads[0]))
            credit = credit * ~block.pairs.listed[rows]
        else:
            credit = label.credit(block.pairs.paragraphs[rows], RUNNER_UP_SHARE)
        if not credit.any():
            return probabilities
        settled: Array = LABEL_WEIGHT * credit / credit.sum() + (1 - LABEL_WEIGHT) * probabilities
        return settled
