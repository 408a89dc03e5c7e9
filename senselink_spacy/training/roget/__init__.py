"""Builds and scores the alignment of WordNet with Roget's Thesaurus."""
