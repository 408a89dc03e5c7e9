"""Saved models were trained on these very numbers, so they must never change."""

from unicodedata import normalize
from zlib import crc32

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from senselink_spacy.czech.morphology import CZECH_MORPHOLOGY
from senselink_spacy.morphology.guesser import shape_of
from senselink_spacy.morphology.lattice import Lattice
from senselink_spacy.morphology.lemma_keys import LemmaKeys
from senselink_spacy.morphology.readings import Reading, ReadingSet
from senselink_spacy.morphology.table import ReadingTable
from senselink_spacy.tagging.records import Recorder

WORDS = st.text("aAbžŽůeé\u0301İßΣ-1€😀", min_size=1, max_size=6)


def lattice_of(pairs, source="lexicon"):
    sets = [(word, ReadingSet.of(source, word, [Reading(lemma, "X")])) for word, lemma in pairs]
    return Lattice.of(ReadingTable(), [sets])


@given(WORDS, st.sampled_from(["lexicon", "guesser", "unaccented"]))
def test_a_record_is_what_python_would_compute(word, source):
    lemmas = np.array([[7]], np.uint64)
    record = Recorder(CZECH_MORPHOLOGY).records(lattice_of([(word, word)], source), lemmas)
    normal = normalize("NFC", word)
    plain = CZECH_MORPHOLOGY.plain(normal)
    known = [0, 0] if source == "guesser" else [crc32(plain.encode()), 7]
    origin = ["lexicon", "guesser", "unaccented"].index(source)
    rest = [ord(shape_of(normal)), origin, crc32(plain[:3].encode())]
    assert record[0].tolist() == [*known, *rest, *map(ord, plain[:-5:-1].ljust(4))]


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=30))
def test_nodes_with_one_key_have_one_lemma(pairs):
    lattice = lattice_of([*pairs, *[(word.upper(), lemma) for word, lemma in pairs]])
    keys = LemmaKeys().of(lattice, lattice.offsets, np.zeros(1, np.int64))[:, 0].tolist()
    lemmas = set(zip(keys, lattice.lemmas(range(len(keys)), range(len(keys))), strict=True))
    assert len(lemmas) == len(set(keys))


def test_the_forms_of_a_lemma_share_a_key():
    lattice = lattice_of([("Ženě", "žena"), ("ženami", "žena"), ("Ženy", "Žena")])
    first, second, name = LemmaKeys().of(lattice, lattice.offsets, np.zeros(1, np.int64))[:, 0]
    assert first == second != name
