"""Builds and scores the databases of multi-word expressions."""
