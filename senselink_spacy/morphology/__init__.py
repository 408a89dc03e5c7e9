"""Readings, lexicons and guessers, for any language."""
