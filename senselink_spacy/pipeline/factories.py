"""The components' factories. Every `spacy.blank()` imports this, so heavy imports wait."""

from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe

from senselink_spacy.pipeline.extensions import register_extensions

register_extensions()


@Language.factory(
    "czech_morph_filter",
    assigns=["token._.morph_candidates", "token._.morph_removed", "token._.morph_source"],
    default_config={"disabled_rules": [], "extra_rules": []},
    default_score_weights={"morph_recall": 0.0, "morph_tags_per_word": None},
)
def make_czech_morph_filter(
    nlp: Language, name: str, disabled_rules: list[str], extra_rules: list[dict[str, Any]]
) -> Pipe:
    from senselink_spacy.pipeline.czech_morph_filter import CzechMorphFilter

    return CzechMorphFilter(nlp.vocab, name, disabled_rules=disabled_rules, extra_rules=extra_rules)


@Language.factory(
    "hmm_tagger",
    assigns=["token.tag", "token.lemma", "token.pos", "token.morph", "token._.brno_tag"],
    default_config={"method": "perceptron"},
    default_score_weights={"tag_acc": 0.5, "lemma_acc": 0.5, "pos_acc": 0.0, "morph_acc": 0.0},
)
def make_hmm_tagger(nlp: Language, name: str, method: str) -> Pipe:
    from senselink_spacy.pipeline.hmm_tagger import HmmTagger

    return HmmTagger(nlp.vocab, name, method=method)


@Language.factory(
    "senselink_sentences",
    assigns=["token.is_sent_start", "doc.sents"],
    default_score_weights={"sents_f": 0.0, "sents_p": None, "sents_r": None},
)
def make_senselink_sentences(nlp: Language, name: str) -> Pipe:
    from senselink_spacy.pipeline.senselink_sentences import SentenceSplitter

    return SentenceSplitter(nlp.vocab, name)
