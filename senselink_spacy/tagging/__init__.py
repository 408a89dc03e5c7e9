"""Trigram tagging over a lattice of readings, for any language."""
