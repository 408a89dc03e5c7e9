"""Builds and scores the models that pick WordNet senses."""
