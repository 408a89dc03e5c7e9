"""Runs compiled rules over a lattice, a sentence at a time and each rule in turn.

A word's `facts` are two rows of class bits, side by side: the classes of some of its remaining
readings, and those of all of them. So a test costs the same however many readings there are.
"""

import numpy as np

from senselink_spacy.arrays import Array
from senselink_spacy.jit import inlined, kernel

# No pattern looks further, which keeps the time linear.
WINDOW = 40

REMOVE, KEEP, PHRASE = range(3)
# Columns of `rules`. A phrase is the first of its rule's patterns, and the contexts follow.
ACTION, TARGET, AGREEMENT, FIRST_PATTERN, END_PATTERN = range(5)
# Columns of `patterns`.
FIRST_TERM, TERM_COUNT, FIRST_STATES, LAST_STATES, STEP, REQUIRED = range(6)
# Columns of `terms`; then pairs of a mask for one column of facts, and the value expected under it.
FOLLOW, AGREEING, TESTS = range(3)
FREE = -1
EDGE_CLASS = 0


@inlined
def _has(rows: Array, row: int, reading_class: int) -> bool:
    return bool(rows[row, reading_class >> 6] >> (reading_class & 63) & 1)


@inlined
def _summarise(facts: Array, classes: Array, verdicts: Array, offsets: Array, word: int) -> None:
    width = classes.shape[1]
    for column in range(width):
        some, every = 0, -1
        for node in range(offsets[word], offsets[word + 1]):
            if not verdicts[node]:
                some |= classes[node, column]
                every &= classes[node, column]
        facts[word, column], facts[word, width + column] = some, every & some


@inlined
def _fits(terms: Array, term: int, facts: Array, word: int) -> bool:
    wrong = 0
    for column in range(facts.shape[1]):
        mask, expected = terms[term, TESTS + 2 * column], terms[term, TESTS + 2 * column + 1]
        wrong |= (facts[word, column] & mask) ^ expected
    return wrong == 0


@inlined
def _allows(
    patterns: Array, pattern: int, terms: Array, facts: Array, word: int, start: int, end: int
) -> bool:
    """Whether a context, read outwards from beside `word`, lets its rule fire."""
    states = patterns[pattern, FIRST_STATES]
    for _ in range(WINDOW):
        word += patterns[pattern, STEP]
        inside = start <= word < end
        row = word if inside else len(facts) - 1
        following = 0
        for state in range(patterns[pattern, TERM_COUNT]):
            term = patterns[pattern, FIRST_TERM] + state
            if states >> state & 1 and _fits(terms, term, facts, row):
                if patterns[pattern, LAST_STATES] >> state & 1:
                    return bool(patterns[pattern, REQUIRED])
                following |= terms[term, FOLLOW]
        states = following
        if not states or not inside:
            return not patterns[pattern, REQUIRED]
    return False


@kernel
def classify(
    offsets: Array, tags: Array, tag_rows: Array, words: Array, word_rows: Array,
    sets: Array, sources: Array, source_rows: Array,
) -> Array:  # fmt: skip
    """The class bits of each node."""
    classes = np.empty((len(tags), tag_rows.shape[1]), np.int64)
    for column in range(tag_rows.shape[1]):
        for word in range(len(words)):
            bits = word_rows[words[word], column] & source_rows[sources[sets[word]], column]
            for node in range(offsets[word], offsets[word + 1]):
                classes[node, column] = bits & tag_rows[tags[node], column]
    return classes


@kernel
def run_rules(
    rules: Array, patterns: Array, terms: Array, agreements: Array,
    sentence_starts: Array, offsets: Array, tags: Array, classes: Array,
) -> Array:  # fmt: skip
    """For each node 0, or 1 + the number of the rule that removed it."""
    width = classes.shape[1]
    verdicts = np.zeros(len(tags), np.uint8)
    # The last row stands for the edge of a sentence.
    facts = np.zeros((len(offsets), 2 * width), np.int64)
    facts[len(facts) - 1, 0] = facts[len(facts) - 1, width] = 1 << EDGE_CLASS
    # The chart: for each word of a phrase and each state, the combinations that still agree.
    chart = np.empty((WINDOW, 64), np.int64)
    reached = np.empty(WINDOW, np.int64)
    for sentence in range(len(sentence_starts) - 1):
        start, end = np.int64(sentence_starts[sentence]), np.int64(sentence_starts[sentence + 1])
        for word in range(start, end):
            _summarise(facts, classes, verdicts, offsets, word)
        for rule in range(len(rules)):
            action, target, pattern = (
                rules[rule, ACTION],
                rules[rule, TARGET],
                rules[rule, FIRST_PATTERN],
            )
            column, bit = target >> 6, 1 << (target & 63)
            # A filter needs readings on both sides of its target; a phrase, one to begin with.
            settled = 0 if action == PHRASE else bit
            resume = start
            for word in range(start, end):
                if not facts[word, column] & bit & ~(facts[word, width + column] & settled):
                    continue
                if word < resume:
                    continue
                last = word
                if action == PHRASE:
                    last = _parse(
                        patterns, pattern, terms, facts, classes, verdicts, offsets, tags,
                        agreements, rules[rule, AGREEMENT], chart, reached, word, end,
                    )  # fmt: skip
                fires = last >= word
                context = pattern + (action == PHRASE)
                while fires and context < rules[rule, END_PATTERN]:
                    beside = word if patterns[context, STEP] < 0 else last
                    fires = _allows(patterns, context, terms, facts, beside, start, end)
                    context += 1
                if not fires:
                    continue
                if action == PHRASE:
                    _prune(
                        patterns, pattern, terms, classes, verdicts, offsets, tags,
                        agreements, rules[rule, AGREEMENT], chart, reached, word, last, rule + 1,
                    )  # fmt: skip
                else:
                    for node in range(offsets[word], offsets[word + 1]):
                        if not verdicts[node] and _has(classes, node, target) != (action == KEEP):
                            verdicts[node] = rule + 1
                resume = last + 1
                for changed in range(word, resume):
                    _summarise(facts, classes, verdicts, offsets, changed)
    return verdicts


@inlined
def _parse(
    patterns: Array, pattern: int, terms: Array, facts: Array, classes: Array, verdicts: Array,
    offsets: Array, tags: Array, agreements: Array, agreement: int, chart: Array, reached: Array,
    first: int, end: int,
) -> int:  # fmt: skip
    """Fill the chart from `first`, and return the last word of the longest phrase, or -1."""
    base, count = patterns[pattern, FIRST_TERM], patterns[pattern, TERM_COUNT]
    last, states = -1, patterns[pattern, FIRST_STATES]
    for step in range(min(end - first, WINDOW)):
        word, here, following = first + step, 0, 0
        for state in range(count):
            if not (states >> state & 1 and _fits(terms, base + state, facts, word)):
                continue
            agreed = -1 if step == 0 else 0
            for earlier in range(count if step else 0):
                if reached[step - 1] >> earlier & terms[base + earlier, FOLLOW] >> state & 1:
                    agreed |= chart[step - 1, earlier]
            agreeing = terms[base + state, AGREEING]
            if agreeing != FREE:
                offered = 0
                for node in range(offsets[word], offsets[word + 1]):
                    if not verdicts[node] and _has(classes, node, agreeing):
                        offered |= agreements[tags[node], agreement]
                agreed &= offered
            if agreed:
                chart[step, state] = agreed
                here |= 1 << state
                following |= terms[base + state, FOLLOW]
        reached[step], states = here, following
        if here & patterns[pattern, LAST_STATES]:
            last = word
        if not states:
            break
    return last


@inlined
def _prune(
    patterns: Array, pattern: int, terms: Array, classes: Array, verdicts: Array,
    offsets: Array, tags: Array, agreements: Array, agreement: int, chart: Array, reached: Array,
    first: int, last: int, verdict: int,
) -> None:  # fmt: skip
    """Walk the chart backwards, and remove the readings that no whole parse uses."""
    base, count = patterns[pattern, FIRST_TERM], patterns[pattern, TERM_COUNT]
    reached[last - first] &= patterns[pattern, LAST_STATES]
    for word in range(last, first - 1, -1):
        step = word - first
        for state in range(count if word < last else 0):
            if reached[step] >> state & 1:
                onward, agreed = reached[step + 1] & terms[base + state, FOLLOW], 0
                for later in range(count):
                    if onward >> later & 1:
                        agreed |= chart[step + 1, later]
                chart[step, state] &= agreed
                if not chart[step, state]:
                    reached[step] ^= 1 << state
        for node in range(offsets[word], offsets[word + 1]):
            used = verdicts[node] != 0
            state = 0
            while not used and state < count:
                if reached[step] >> state & 1:
                    agreeing = terms[base + state, AGREEING]
                    used = agreeing == FREE or (
                        _has(classes, node, agreeing)
                        and chart[step, state] & agreements[tags[node], agreement] != 0
                    )
                state += 1
            if not used:
                verdicts[node] = verdict
