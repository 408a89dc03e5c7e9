"""The errors that this package raises. Each message says what to do."""


class SenselinkError(ValueError):
    """The base of all our errors."""


class InputError(SenselinkError):
    """A user's text, file or entry can't be used."""


class ModelError(SenselinkError):
    """A model is missing, damaged or of another format version."""


class PipelineError(SenselinkError):
    """A component lacks a prerequisite, or has the wrong language or settings."""
