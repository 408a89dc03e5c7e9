"""Czech tagging, multi-word expressions and Roget's senses for spaCy."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from senselink_spacy.collector import without_collections
from senselink_spacy.errors import InputError, ModelError, PipelineError, SenselinkError

if TYPE_CHECKING:
    from spacy.language import Language

__all__ = ["InputError", "ModelError", "PipelineError", "SenselinkError", "load"]
__version__ = "0.2.0"

PIPELINES = {
    "cs": (
        "senselink_sentences",
        "czech_morph_filter",
        "hmm_tagger",
        "mrec_matcher",
        "roget_sense",
    ),
    "en": ("senselink_sentences", "hmm_tagger", "mrec_matcher", "roget_sense"),
}


@without_collections
def load(lang: str, *, exclude: Collection[str] = ()) -> "Language":
    """The packaged pipeline for "cs" or "en", less the components named in `exclude`."""
    from senselink_spacy.pipeline.tokenizer import blank

    if lang not in PIPELINES:
        raise PipelineError(f"No pipeline is packaged for {lang!r}. Choose 'cs' or 'en'.")
    if unknown := set(exclude) - set(PIPELINES[lang]):
        raise PipelineError(
            f"Can't exclude {sorted(unknown)}: the components are {list(PIPELINES[lang])}."
        )
    nlp = blank(lang)
    for name in PIPELINES[lang]:
        if name not in exclude:
            nlp.add_pipe(name)
    return nlp
