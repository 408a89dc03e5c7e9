"""Induces a lexicon and trains the taggers from a treebank."""
