"""The facts about each word, and about the words around it, that features are made of."""

from collections.abc import Sequence

import numpy as np

from senselink_spacy.runtime.arrays import Array
from senselink_spacy.runtime.jit import inlined, int64, kernel, unsigned
from senselink_spacy.tagging import clauses
from senselink_spacy.tagging.tagset import Role

FACTS = (
    *("word", "lemma", "shape", "source", "start", "end1", "end2", "end3", "end4"),
    # Over the usual readings: their tags, parts of speech, cases, and the first one's kind and tag.
    *("tags", "poses", "cases", "kind", "tag"),
)
_TAGS, _POSES, _CASES, _KIND, _TAG = range(9, 14)
ALL_FACTS = (*FACTS, *clauses.FACTS)
TAG_VIEWS = ("tag", "pos", "case", "kind")

# Words found by their role: the nearest to the left, to the right, or on either side.
_LEFT, _RIGHT, _EITHER = 1, 2, 3
_LANDMARKS = {
    "preposition": (Role.PREPOSITION, _LEFT),
    "left_noun": (Role.NOUN, _LEFT),
    "right_noun": (Role.NOUN, _RIGHT),
    "opener": (Role.BOUNDARY | Role.COORDINATOR, _LEFT),
    "finite": (Role.FINITE, _EITHER),
    "verb": (Role.VERB, _EITHER),
    "reflexive": (Role.REFLEXIVE, _EITHER),
    "nominative": (Role.NOMINATIVE, _EITHER),
    "accusative": (Role.ACCUSATIVE, _EITHER),
}
ANCHORS = ("-2", "-1", "0", "1", "2", *_LANDMARKS)
_ROLES, _SIDES = np.array(list(_LANDMARKS.values()), np.int32).T.copy()
_NEIGHBOURS = 5
# An anchor's one fact of its own: its side, and what lies between it and the word.
RELATION = "relation"

_CASE_ROLES = int(Role.NOMINATIVE | Role.ACCUSATIVE)
_NOUN, _FINITE, _PREPOSITION = int(Role.NOUN), int(Role.FINITE), int(Role.PREPOSITION)
_BOUNDARY, _COORDINATOR = int(Role.BOUNDARY), int(Role.COORDINATOR)
_USUAL = 1


def probes(names: Sequence[str], facts: Sequence[str]) -> Array:
    """The anchor and the column of each name like "verb.lemma"."""
    pairs = [name.split(".") for name in names]
    columns = (*facts, RELATION)
    return np.array([(ANCHORS.index(a), columns.index(fact)) for a, fact in pairs], np.int32)


def describe(
    records: Array,
    sentence_starts: Array,
    offsets: Array,
    tags: Array,
    rarities: Array,
    verdicts: Array,
    codes: Array,
    fact_count: int,
    wanted: int,
) -> tuple[Array, Array]:
    """`facts[word, fact]`, whose last row stands for no word, and `anchors[word, anchor]`, each
    a row of `facts` and a relation. `codes` has the `TAG_VIEWS` and the role of each tag. Only a
    word that has a choice of readings with the verdict 0 gets anchors, and of the landmarks only
    those whose anchor's bit is set in `wanted`."""
    facts = np.empty((len(records) + 1, fact_count), np.int64)
    anchors = np.empty((len(records), len(ANCHORS), 2), np.int32)
    # Each word's role, running counts of clause boundaries and of nouns up to it, and its choices.
    marks = np.empty((len(records), 4), np.int32)
    # For each landmark, the nearest to the right of each word, and to the left of the present one.
    nearest = np.empty((len(records) + 1, len(_LANDMARKS)), np.int32)
    _describe(
        records, sentence_starts, offsets, tags, rarities, verdicts, codes, facts, anchors, marks,
        nearest, wanted,
    )  # fmt: skip
    return facts, anchors


@kernel
def _describe(
    records: Array, sentence_starts: Array, offsets: Array, tags: Array, rarities: Array,
    verdicts: Array, codes: Array, facts: Array, anchors: Array, marks: Array, nearest: Array,
    wanted: int,
) -> None:  # fmt: skip
    count = len(records)
    for column in range(facts.shape[1]):
        facts[count, column] = -1
    for sentence in range(len(sentence_starts) - 1):
        start, end = sentence_starts[sentence], sentence_starts[sentence + 1]
        breaks = nouns = 0
        governed = False
        for word in range(start, end):
            for column in range(5):
                facts[word, column] = records[word, column]
            ending = 0
            for letter in range(4):
                ending = ending * 65599 + records[word, 5 + letter]
                facts[word, 5 + letter] = ending
            first = tags[offsets[word]]
            all_tags = poses = cases = choices = 0
            role = codes[first, 4]
            for node in range(unsigned(offsets[word]), unsigned(offsets[word + 1])):
                choices += not verdicts[node]
                if rarities[node] <= _USUAL:
                    tag = unsigned(tags[node])
                    all_tags += codes[tag, 0]
                    poses |= 1 << codes[tag, 1] % 61
                    cases |= 1 << codes[tag, 2] % 59
                    # A case counts as a role only where every usual reading has it.
                    role &= codes[tag, 4] | ~_CASE_ROLES
            if governed:
                role &= ~_CASE_ROLES
            if role & (_PREPOSITION | _NOUN | _FINITE | _BOUNDARY):
                governed = role & _PREPOSITION != 0
            facts[word, _TAGS], facts[word, _POSES], facts[word, _CASES] = all_tags, poses, cases
            facts[word, _KIND], facts[word, _TAG] = codes[first, 3], codes[first, 0]
            breaks += 4 if role & _BOUNDARY else 1 if role & _COORDINATOR else 0
            nouns += role & _NOUN
            marks[word, 0], marks[word, 1], marks[word, 2] = role, breaks, nouns
            marks[word, 3] = choices
        for landmark in range(len(_ROLES)):
            nearest[count, landmark] = nearest[max(start, end - 1), landmark] = -1
        for word in range(end - 1, start, -1):
            for landmark in range(len(_ROLES)):
                is_one = (marks[word, 0] & _ROLES[landmark] != 0) & (_SIDES[landmark] != _LEFT)
                nearest[word - 1, landmark] = word if is_one else nearest[word, landmark]
        for word in range(start, end):
            if marks[word, 3] > 1:
                for anchor in range(_NEIGHBOURS):
                    other = word + anchor - 2
                    anchors[word, anchor, 0] = other if start <= other < end else count
                    anchors[word, anchor, 1] = start <= other < end
                for landmark in range(len(_ROLES)):
                    anchor = _NEIGHBOURS + landmark
                    if not wanted >> anchor & 1:
                        continue
                    found, right = int64(nearest[count, landmark]), int64(nearest[word, landmark])
                    if right >= 0 and (
                        found < 0 or _distance(marks, word, right) < _distance(marks, found, word)
                    ):
                        found = right
                    anchors[word, anchor, 0] = count if found < 0 else found
                    anchors[word, anchor, 1] = _relation(marks, word, found, _SIDES[landmark])
            for landmark in range(len(_ROLES)):
                is_one = (marks[word, 0] & _ROLES[landmark] != 0) & (_SIDES[landmark] != _RIGHT)
                nearest[count, landmark] = word if is_one else nearest[count, landmark]


@inlined
def _distance(marks: Array, left: int, right: int) -> int:
    distance: int = (marks[right, 1] - marks[left, 1]) * 100 + right - left
    return distance


@inlined
def _relation(marks: Array, word: int, other: int, sides: int) -> int:
    if other < 0:
        return 0
    left, right = min(word, other), max(word, other)
    breaks = marks[right - 1, 1] - marks[left, 1]
    relation = 1 + (other > word) + 2 * (0 if breaks == 0 else 1 if breaks < 4 else 2)
    if sides != _EITHER:
        relation += 8 * min(marks[right - 1, 2] - marks[left, 2], 2) + 32 * (right - left == 1)
    return relation
