"""Registers every extension, so that stored Docs can be read without a pipeline."""

from senselink_spacy.pipeline import morphology_extensions, mwe_extensions, sense_extensions


def register_extensions() -> None:
    morphology_extensions.register()
    mwe_extensions.register()
    sense_extensions.register()
