"""The engine against brute force, on rules and sentences that hypothesis makes up."""

import re
from itertools import product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from senselink_spacy.czech.rules import RuleSet
from senselink_spacy.morphology.lattice import Lattice
from senselink_spacy.morphology.readings import Candidate, Edit, ReadingSet
from senselink_spacy.morphology.table import ReadingTable

PACKAGED = RuleSet()
TAGS = [f"{kind}FS{case}-----A----" for kind in ("AA", "NN") for case in "124"] + ["Db" + "-" * 13]


class Rare(str):
    """The tag of a rare reading."""


def lattice_of(*sentences):
    """Each word is given as a list of its tags."""

    def word(tags):
        same = Edit.between("x", "x")
        candidates = [Candidate(same, str(tag), 3 * isinstance(tag, Rare)) for tag in tags]
        return "x", ReadingSet("lexicon", tuple(candidates))

    return Lattice.of(ReadingTable(), [[*map(word, sentence)] for sentence in sentences])


def usual(tags):
    return [tag for tag in tags if not isinstance(tag, Rare)] or tags


def survivors(rules, *sentences):
    kept = iter(rules.apply(lattice_of(*sentences)) == 0)
    return [[tag for tag in tags if next(kept)] for sentence in sentences for tags in sentence]


def alone(**rule):
    return RuleSet(PACKAGED.names, [{"name": "mine", **rule}])


def in_our_notation(regex):
    return re.sub("[AND]", r' [tag="\g<0>.*"] ', regex)


def matches(regex, tags):
    return re.fullmatch(regex, "".join(tag[0] for tag in tags))


regexes = st.recursive(
    st.sampled_from("AND"),
    lambda part: st.builds(
        str.format,
        st.sampled_from(["{}{}", "({}|{})", "({})*{}", "{}({})?", "({})+{}"]),
        part,
        part,
    ),
    max_leaves=5,
)
words = st.lists(st.sampled_from([*TAGS, *map(Rare, TAGS)]), min_size=1, max_size=3, unique=True)
sentences = st.lists(words, max_size=6)


def agreeing_parses(regex, words):
    return [
        tags
        for tags in product(*words)
        if matches(regex, tags) and len({tag[4] for tag in tags} - {"-"}) <= 1
    ]


@settings(max_examples=200)
@given(regexes, sentences)
def test_a_phrase_keeps_the_readings_that_fit_the_longest_parse_of_usual_ones(regex, sentence):
    expected, start = list(sentence), 0
    while start < len(sentence):
        for end in range(len(sentence), start, -1):
            if agreeing_parses(regex, map(usual, sentence[start:end])):
                parses = agreeing_parses(regex, sentence[start:end])
                for word, used in enumerate(zip(*parses, strict=True), start):
                    expected[word] = [tag for tag in sentence[word] if tag in used]
                break
        start = end
    assert survivors(alone(phrase=in_our_notation(regex), agree="case"), sentence) == expected


@settings(max_examples=200)
@given(regexes, sentences, st.sampled_from(["left", "right", "unless_left", "unless_right"]))
def test_a_filter_fires_where_its_context_says(regex, sentence, key):
    expected = list(sentence)
    for word, tags in enumerate(sentence):
        spans = [expected[start:word] for start in range(word)]
        if "right" in key:
            spans = [expected[word + 1 : end + 1] for end in range(word + 1, len(sentence))]
        found = any(matches(regex, choice) for span in spans for choice in product(*span))
        if found != key.startswith("unless"):
            expected[word] = [tag for tag in tags if tag[0] != "N"] or tags
    rules = alone(remove="Noun", **{key: in_our_notation(regex)})
    assert survivors(rules, sentence) == expected


@given(words, st.sampled_from(["", "only:", "usually:", "no:"]))
def test_quantifiers(tags, quantifier):
    nouns = [tag[0] == "N" for tag in (usual(tags) if quantifier == "usually:" else tags)]
    holds = {"": any(nouns), "no:": not any(nouns)}.get(quantifier, all(nouns))
    rules = alone(remove='[tag="B"]', left=f"{quantifier}Noun")
    assert survivors(rules, [tags, ["A", "B"]])[1] == (["A"] if holds else ["A", "B"])


def test_a_rule_can_name_a_rarity():
    assert survivors(alone(remove='[rarity="[3-5]"]'), [["A", Rare("B")]]) == [["A"]]


any_tag = st.builds(
    "{}{}{}{}----------".format,
    st.sampled_from(["NN", "AA", "RR", "VB", "Vi", "Vs", "P7", "PD", "Db", "J^", "Z:"]),
    st.sampled_from("MFNQX-"),
    st.sampled_from("SPWX-"),
    st.sampled_from("12456X-"),
)
any_word = st.lists(any_tag | st.text(max_size=4), min_size=1, max_size=5, unique=True)


@given(st.lists(st.lists(any_word, max_size=8), max_size=3))
def test_no_word_loses_its_last_reading_and_sentences_are_independent(text):
    together = survivors(PACKAGED, *text)
    assert all(together)
    assert together == [tags for sentence in text for tags in survivors(PACKAGED, sentence)]


def test_a_context_beyond_the_window_stops_the_rule():
    noun = ["NNFS3-----A----", "NNFS6-----A----"]
    filler = [["Db-------------"]]
    assert survivors(PACKAGED, [*filler * 5, noun])[-1] == noun[:1]
    assert survivors(PACKAGED, [*filler * 500, noun])[-1] == noun


def test_an_endless_phrase_is_cut_at_the_window():
    adjective = ["AAFS1----1A----", "AAFS2----1A----"]
    kept = survivors(PACKAGED, [*[adjective] * 5_000, ["NNFS2-----A----"]])
    assert (kept[0], kept[-2]) == (adjective, adjective[1:])


def test_more_classes_than_one_integer_holds():
    extra = [
        {"name": f"r{n}", "remove": f'[tag="T{n}"]', "left": '[tag="T.*"]'} for n in range(150)
    ]
    rules = RuleSet(extra=extra)
    verdicts = rules.apply(lattice_of([["T0"], ["T149", "T70", "U"]]))
    assert [rules.names[verdict - 1] for verdict in verdicts[np.nonzero(verdicts)]] == [
        "r149",
        "r70",
    ]
