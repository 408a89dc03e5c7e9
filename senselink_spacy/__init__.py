"""Tags, names, multi-word expressions and Roget's senses for spaCy, in Czech and English.

Importing the package registers its extensions. The public names load when they are first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from senselink_spacy.errors import InputError, ModelError, PipelineError, SenselinkError
from senselink_spacy.pipeline.extensions import register_extensions

if TYPE_CHECKING:
    from senselink_spacy.corpus.functions import compare, profile
    from senselink_spacy.corpus.terms.ranking import find_terms
    from senselink_spacy.czech.inflection import Form, inflect
    from senselink_spacy.formats.documents import dumps, read_docs, view
    from senselink_spacy.formats.tables.frames import to_frame
    from senselink_spacy.morphology.readings import Reading
    from senselink_spacy.pipeline.loading import load
    from senselink_spacy.pipeline.senses.thesaurus import Thesaurus
    from senselink_spacy.pipeline.tokenizer import blank
    from senselink_spacy.senses.codebook import Codebook
    from senselink_spacy.senses.related import related_words
    from senselink_spacy.senses.similarity import word_similarity
    from senselink_spacy.thesaurus.roget_sense import RogetSense

__version__ = "0.3.1"
__all__ = [
    "Codebook",
    "Form",
    "InputError",
    "ModelError",
    "PipelineError",
    "Reading",
    "RogetSense",
    "SenselinkError",
    "Thesaurus",
    "blank",
    "compare",
    "dumps",
    "find_terms",
    "inflect",
    "load",
    "profile",
    "read_docs",
    "related_words",
    "to_frame",
    "view",
    "word_similarity",
]

_MODULES = {
    "Codebook": "senses.codebook",
    "Form": "czech.inflection",
    "Reading": "morphology.readings",
    "RogetSense": "thesaurus.roget_sense",
    "Thesaurus": "pipeline.senses.thesaurus",
    "blank": "pipeline.tokenizer",
    "compare": "corpus.functions",
    "dumps": "formats.documents",
    "find_terms": "corpus.terms.ranking",
    "inflect": "czech.inflection",
    "load": "pipeline.loading",
    "profile": "corpus.functions",
    "read_docs": "formats.documents",
    "related_words": "senses.related",
    "to_frame": "formats.tables.frames",
    "view": "formats.documents",
    "word_similarity": "senses.similarity",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


register_extensions()
