"""The components' factories. Every `spacy.blank()` imports this, so heavy imports wait."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from senselink_spacy.pipeline.extensions import register_extensions

register_extensions()


@registry.scorers("senselink.filter_scorer.v1")
def make_filter_scorer() -> Callable[..., dict[str, Any]]:
    from senselink_spacy.pipeline.morphology_scorers import score_candidates

    return score_candidates


@Language.factory(
    "czech_morph_filter",
    assigns=["token._.morph_candidates", "token._.morph_removed", "token._.morph_source"],
    default_config={
        "disabled_rules": [],
        "extra_rules": [],
        "scorer": {"@scorers": "senselink.filter_scorer.v1"},
    },
    default_score_weights={"morph_recall": 0.0, "morph_tags_per_word": None},
)
def make_czech_morph_filter(
    nlp: Language,
    name: str,
    disabled_rules: list[str],
    extra_rules: list[dict[str, Any]],
    scorer: Callable[..., dict[str, Any]] | None,
) -> Pipe:
    from senselink_spacy.pipeline.czech_morph_filter import CzechMorphFilter

    return CzechMorphFilter(
        nlp.vocab,
        name,
        lang=nlp.lang or "xx",
        disabled_rules=disabled_rules,
        extra_rules=extra_rules,
        scorer=scorer,
    )


@registry.scorers("senselink.tagger_scorer.v1")
def make_tagger_scorer() -> Callable[..., dict[str, Any]]:
    from senselink_spacy.pipeline.morphology_scorers import score_tags

    return score_tags


@Language.factory(
    "hmm_tagger",
    assigns=["token.tag", "token.lemma", "token.pos", "token.morph", "token._.brno_tag"],
    default_config={"method": "perceptron", "scorer": {"@scorers": "senselink.tagger_scorer.v1"}},
    default_score_weights={"tag_acc": 0.5, "lemma_acc": 0.5, "pos_acc": 0.0, "morph_acc": 0.0},
)
def make_hmm_tagger(
    nlp: Language, name: str, method: str, scorer: Callable[..., dict[str, Any]] | None
) -> Pipe:
    from senselink_spacy.pipeline.hmm_tagger import HmmTagger

    return HmmTagger(nlp.vocab, name, lang=nlp.lang or "xx", method=method, scorer=scorer)


@registry.readers("senselink.Treebank.v1")
def make_treebank_reader(path: str | None) -> Callable[[Language], Iterable[Example]]:
    from senselink_spacy.pipeline.treebanks import examples_of, read_sentences

    return lambda nlp: examples_of(nlp, read_sentences(Path(path))) if path else ()


@Language.factory(
    "senselink_sentences",
    assigns=["token.is_sent_start", "doc.sents"],
    default_config={"abbreviations": []},
    default_score_weights={"sents_f": 0.0, "sents_p": None, "sents_r": None},
)
def make_senselink_sentences(nlp: Language, name: str, abbreviations: list[str]) -> Pipe:
    from senselink_spacy.pipeline.senselink_sentences import SentenceSplitter

    return SentenceSplitter(nlp.vocab, name, abbreviations=abbreviations)


@registry.scorers("senselink.mwe_scorer.v1")
def make_mwe_scorer() -> Callable[..., dict[str, Any]]:
    from senselink_spacy.pipeline.mwe_scorer import score_expressions

    return score_expressions


@Language.factory(
    "mrec_matcher",
    requires=["token.lemma"],
    assigns=["doc.spans", "token._.mwe", "span._.mwe_tokens"],
    default_config={
        "spans_key": "mwe",
        "matches": "longest",
        "packaged": True,
        "unlisted": True,
        "scorer": {"@scorers": "senselink.mwe_scorer.v1"},
    },
    default_score_weights={"mwe_f": 0.0, "mwe_p": None, "mwe_r": None, "mwe_per_type": None},
)
def make_mrec_matcher(
    nlp: Language,
    name: str,
    spans_key: str,
    matches: str,
    packaged: bool,
    unlisted: bool,
    scorer: Callable[..., dict[str, Any]] | None,
) -> Pipe:
    from senselink_spacy.pipeline.mrec_matcher import MrecMatcher

    return MrecMatcher(
        nlp.vocab,
        name,
        lang=nlp.lang or "xx",
        spans_key=spans_key,
        matches=matches,
        packaged=packaged,
        unlisted=unlisted,
        scorer=scorer,
    )


@Language.factory(
    "merge_mwe", requires=["doc.spans"], retokenizes=True, default_config={"spans_key": "mwe"}
)
def make_merge_mwe(nlp: Language, name: str, spans_key: str) -> Callable[[Doc], Doc]:
    from senselink_spacy.pipeline.mwe_merge import merge_expressions

    return partial(merge_expressions, spans_key=spans_key)


@registry.scorers("senselink.sense_scorer.v1")
def make_sense_scorer() -> Callable[..., dict[str, Any]]:
    from senselink_spacy.pipeline.sense_scorer import score_senses

    return score_senses


@Language.factory(
    "roget_sense",
    requires=["token.lemma", "token.pos"],
    assigns=["token._.wordnet_sense", "token._.roget_sense", "token._.roget_candidates"],
    default_config={
        "method": "learned",
        "domains": [],
        "scorer": {"@scorers": "senselink.sense_scorer.v1"},
    },
    default_score_weights={
        "wordnet_f": 0.0,
        "wordnet_p": None,
        "wordnet_r": None,
        "roget_acc": None,
        "roget_head_acc": None,
    },
)
def make_roget_sense(
    nlp: Language,
    name: str,
    method: str,
    domains: list[str],
    scorer: Callable[..., dict[str, Any]] | None,
) -> Pipe:
    from senselink_spacy.pipeline.roget_sense import RogetSenseTagger

    return RogetSenseTagger(
        nlp.vocab, name, lang=nlp.lang or "xx", method=method, domains=domains, scorer=scorer
    )
