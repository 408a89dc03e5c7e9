"""`load`: a packaged pipeline, put together from its language's record."""

from collections.abc import Collection, Mapping
from typing import Any

import srsly
from spacy.language import Language
from spacy.util import dot_to_dict

from senselink_spacy import __version__
from senselink_spacy.errors import PipelineError
from senselink_spacy.languages import FAST, LanguageRecord, language_record
from senselink_spacy.pipeline.tokenizer import blank
from senselink_spacy.runtime.stack import with_roomy_stack
from senselink_spacy.runtime.store import CARD_FILE


@with_roomy_stack
def load(
    lang: str,
    *,
    model: str = FAST,
    exclude: str | Collection[str] = (),
    disable: str | Collection[str] = (),
    config: Mapping[str, Any] | None = None,
) -> Language:
    """The packaged pipeline for "cs" or "en". As in `spacy.load`, it lacks the components in
    `exclude`, has those in `disable` switched off, and takes settings from `config`, nested or
    dotted: `{"components.hmm_tagger.method": "hmm"}`. `model` is "fast" or "encoder", whose
    settings are given once for all components: `{"encoder.layers": 4}`."""
    record = language_record(lang, model)
    overrides = dot_to_dict(_dotted(config or {}))
    settings, encoder = overrides.pop("components", {}), overrides.pop("encoder", {})
    if encoder and record.tier == FAST:
        raise PipelineError('The fast tier has no encoder to configure. Add model="encoder".')
    exclude, disable = (
        [names] if isinstance(names, str) else names for names in (exclude, disable)
    )
    for verb, names in {"exclude": exclude, "disable": disable, "configure": settings}.items():
        if unknown := set(names) - set(record.components):
            raise PipelineError(
                f"Can't {verb} {sorted(unknown)}: the components are {list(record.components)}."
            )
    nlp = blank(lang, config=overrides)
    nlp.meta |= _meta(record)
    for name in record.components:
        if name not in exclude:
            has_tiers = "tier" in (nlp.get_factory_meta(name).default_config or ())
            tier = {"tier": record.tier, "encoder": encoder} if has_tiers else {}
            component = nlp.add_pipe(name, config=tier | settings.get(name, {}))
            if link := getattr(component, "encoder", None):
                link.open()
            if name in disable:
                nlp.disable_pipe(name)
    return nlp


def _meta(record: LanguageRecord) -> dict[str, Any]:
    cards = [srsly.read_json(card) for model in record.models for card in model.glob(CARD_FILE)]
    sources = {
        source["name"]: {
            "name": source["name"],
            "author": source["by"],
            "license": source["licence"],
        }
        for card in cards
        for source in card["sources"]
    }
    name = f"senselink_{record.tier}"
    return {"name": name, "version": __version__, "sources": list(sources.values())}


def _dotted(config: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in config.items():
        if isinstance(value, Mapping):
            flat |= _dotted(value, f"{prefix}{key}.")
        else:
            flat[f"{prefix}{key}"] = value
    return flat
