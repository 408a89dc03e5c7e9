import pickle
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from senselink_spacy.czech.rules import RuleSet, read_rules
from senselink_spacy.errors import InputError
from senselink_spacy.morphology.lattice import Lattice
from senselink_spacy.morphology.readings import Reading, ReadingSet
from senselink_spacy.morphology.table import ReadingTable

NOUN, VERB = Reading("žena", "NNFS4-----A----"), Reading("hnát", "VB-S---1P-AA---")
VOCATIVE = Reading("žena", "NNFP5-----A----")


def removers(rules, word, readings, source="lexicon", table=None):
    """The rule against each reading of a word that stands between two verbs."""
    verb = ("jdu", ReadingSet.of("lexicon", "jdu", [VERB]))
    sentence = [verb, (word, ReadingSet.of(source, word, readings)), verb]
    verdicts = rules.apply(Lattice.of(ReadingTable() if table is None else table, [sentence]))
    return [["", *rules.names][verdict] for verdict in verdicts[1:-1]]


def test_a_disabled_rule_leaves_its_readings():
    both = ["vocative-start", "vocative-end"]
    assert removers(RuleSet(), "ženy", [NOUN, VOCATIVE]) == ["", "vocative-start"]
    assert removers(RuleSet(both[:1]), "ženy", [NOUN, VOCATIVE]) == ["", "vocative-end"]
    assert removers(RuleSet(both), "ženy", [NOUN, VOCATIVE]) == ["", ""]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ({"remove": '[lemma="hnát"]'}, ["", "mine"]),
        ({"remove": '[lemma!="hnát"]'}, ["mine", ""]),
        ({"keep": "Noun"}, ["", "mine"]),
        ({"keep": "Preposition"}, ["", ""]),
        ({"remove": '[tag=".*"]'}, ["", ""]),
        ({"remove": '[source="guesser" & tag="V.*"]'}, ["", ""]),
        ({"remove": '[source="lexicon" & tag="V.*"]'}, ["", "mine"]),
        (
            {"remove": "Verb", "left": "edge only:Verb", "right": "no:Noun & Verb edge"},
            ["", "mine"],
        ),
        ({"remove": "Verb", "left": "edge"}, ["", ""]),
        ({"phrase": "Verb ~Noun Verb", "agree": "person, number"}, ["", ""]),
        ({"phrase": "Verb NounPhrase | Verb Noun", "agree": "number"}, ["", "mine"]),
    ],
)
def test_a_users_rule(rule, expected):
    assert removers(RuleSet(extra=[{"name": "mine", **rule}]), "ženu", [NOUN, VERB]) == expected


def test_a_rule_can_tell_a_name_by_its_lemma():
    rules = RuleSet(extra=[{"name": "mine", "remove": '[lemma_case="title"]'}])
    readings = [NOUN._replace(lemma="Žena"), NOUN]
    assert removers(rules, "Ženu", readings) == ["mine", ""]


@pytest.mark.parametrize("word", ["ženu", "Ženu", "ŽENU", "zenu", "z\u030cenu"])
def test_a_word_matches_however_it_is_typed_but_a_form_only_as_written(word):
    for attribute, matches in [("word", True), ("form", word in ("ženu", "z\u030cenu"))]:
        rules = RuleSet(extra=[{"name": "mine", "remove": f'[{attribute}="ženu" & tag="V.*"]'}])
        assert removers(rules, word, [NOUN, VERB]) == ["", "mine" * matches]


def test_follows_a_growing_table_and_survives_pickling():
    rules, table = RuleSet(["vocative-start"]), ReadingTable()
    assert removers(rules, "ženu", [NOUN], table=table) == [""]
    for same in (rules, pickle.loads(pickle.dumps(rules))):
        assert removers(same, "ženy", [NOUN, VOCATIVE], "user", table) == ["", "vocative-end"]


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({}, "exactly one of"),
        ({"remove": "Noun", "keep": "Verb"}, "exactly one of"),
        ({"remove": "Nuon"}, "Did you mean `Noun`"),
        ({"remove": "NounPhrase"}, "no class of readings"),
        ({"remove": ["Noun"]}, "must be a string"),
        ({"remove": "Noun", "lfet": "Verb"}, "`lfet` is no key"),
        ({"remove": "[tag=N]"}, "malformed"),
        ({"remove": '[tag="(N"]'}, "no regular expression"),
        ({"remove": '[tag="N{99999999999999999999}"]'}, "no regular expression"),
        ({"remove": '[lemma_case="Title"]'}, "Use lower, title"),
        ({"remove": '[rarity="rare"]'}, "no rarity"),
        ({"remove": '[pos="N"]'}, "`pos` is no attribute"),
        ({"remove": '[word="žen.*"]'}, "must list whole words"),
        ({"remove": "Noun", "left": "(Verb"}, "never closed"),
        ({"remove": "Noun", "left": "Verb)"}, "too many"),
        ({"remove": "Noun", "left": "Verb*"}, "no words at all"),
        ({"remove": "Noun", "left": "Verb " * 70}, "at most 62 words"),
        ({"remove": "Noun", "left": "(" * 5_000}, "nests at most"),
        ({"remove": "Noun", "left": "Noun & no:Noun"}, "contradict"),
        ({"phrase": "Noun Verb"}, "go together"),
        ({"phrase": "Noun Verb", "agree": "mood"}, "can't agree in `mood`"),
        ({"phrase": "Noun Verb", "agree": "person gender number case"}, "too much"),
    ],
)
def test_a_bad_rule_is_named_with_its_cause(rule, message):
    with pytest.raises(InputError, match=f"Rule `mine`: .*{message}"):
        RuleSet(extra=[{"name": "mine", **rule}])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"disabled": ["solmisation"]}, "Try: solmization"),
        ({"disabled": "solmization"}, "as lists"),
        ({"extra": [{"remove": "Noun"}]}, "one-line name"),
        ({"extra": [{"name": "a\tb", "remove": "Noun"}]}, "one-line name"),
        ({"extra": [{"name": "letter", "remove": "Noun"}]}, "Two rules are named `letter`"),
        ({"extra": [{"name": str(n), "remove": "Noun"} for n in range(300)]}, "At most 255"),
    ],
)
def test_bad_settings(arguments, message):
    with pytest.raises(InputError, match=message):
        RuleSet(**arguments)


PIECES = [*'Noun NounPhrase edge any only: usually: no: [tag="N"] [tag='.split(), *'()|*+?&~"] ']


@settings(max_examples=200)
@given(st.sampled_from(["phrase", "left"]), st.lists(st.sampled_from(PIECES), max_size=6))
def test_any_pattern_runs_or_raises_our_error(key, pieces):
    rule = {"name": "mine", "phrase": "Noun", "agree": "case", key: " ".join(pieces)}
    with suppress(InputError):
        assert "" in removers(RuleSet(extra=[rule]), "ženu", [NOUN, VERB])


def test_reads_rules_as_windows_saves_them(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_bytes('\ufeff[[rule]]\r\nname = "žádný"\r\nremove = "Verb"\r\n'.encode())
    assert read_rules(path) == [{"name": "žádný", "remove": "Verb"}]
    for text, message in [("name = ", "not valid TOML"), ('name = "a"', "rules only")]:
        path.write_text(text, encoding="utf-8")
        with pytest.raises(InputError, match=message):
            read_rules(path)
