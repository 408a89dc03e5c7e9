"""Builds and scores models. Annotating never imports it."""
