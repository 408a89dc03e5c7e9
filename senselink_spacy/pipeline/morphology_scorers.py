"""What `nlp.evaluate` reports for the filter and the tagger."""

from collections.abc import Iterable
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Token
from spacy.training import Example

from senselink_spacy.pipeline.morphology_extensions import morph_candidates


def score_tags(examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
    examples = list(examples)
    scores = Scorer.score_token_attr_per_feat(examples, "morph", getter=_morph_key, **settings)
    scores |= Scorer.score_token_attr(examples, "morph", getter=_morph_key, **settings)
    for attribute in ("tag", "pos", "lemma"):
        scores |= Scorer.score_token_attr(examples, attribute, **settings)
    return scores


def _morph_key(token: Token, _: str) -> int:
    return token.morph.key  # type: ignore[attr-defined, no-any-return]


def score_candidates(examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
    """Over tokens with a known tag: how often it survives, and how many tags do."""
    words = survived = tags = 0
    for example in examples:
        right_tags = example.get_aligned("TAG", as_string=True)
        for token, right in zip(example.predicted, right_tags, strict=True):
            if right and not token.is_space:
                candidates = {reading.tag for reading in morph_candidates(token)}
                words += 1
                survived += right in candidates
                tags += len(candidates)
    return {
        "morph_recall": survived / words if words else None,
        "morph_tags_per_word": tags / words if words else None,
    }
