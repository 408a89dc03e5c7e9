"""Desamb's filters and chunk grammar: rules as data, and the engine that runs them."""

from senselink_spacy.czech.rules.rule import read_rules
from senselink_spacy.czech.rules.rule_set import RuleSet

__all__ = ["RuleSet", "read_rules"]
