"""The best path through a lattice under a trigram model. Both scorers use this search."""

import numpy as np

from senselink_spacy.runtime.arrays import Array
from senselink_spacy.runtime.jit import inlined, kernel, unsigned

# The emission of a reading that the filter removed.
IMPOSSIBLE = -1e30
NO_KEY = -1
# With so few words, it is quicker to make room for all than to find the longest sentence.
_FEW_WORDS = 100
# A node whose own score is this many beams below its word's best is not worth its transitions.
_HOPELESS = 2.0


@inlined
def _weight(weights: Array, keys: Array | None, code: int) -> float:
    """With `keys`, the table is exact, and a missing code has the weight of an empty slot."""
    mask = len(weights) - 1
    slot = code & mask
    if keys is not None:
        while keys[slot] != code and keys[slot] != NO_KEY:
            slot = (slot + 1) & mask
    weight: float = weights[unsigned(slot)]
    return weight


def viterbi(
    starts: Array, ends: Array, offsets: Array, tags: Array, emissions: Array,
    bigrams: Array, trigrams: Array, weights: Array, keys: Array | None,
    beam: float, most_states: int, path: Array,
) -> None:  # fmt: skip
    """Write each word's best node to `path`, in the sentences with these `starts` and `ends`.

    A state is a node together with the node before it. Those more than `beam` behind the best
    are dropped, and at most `most_states` are kept, so time and memory are linear.
    """
    words, nodes = len(path), len(tags)
    if words > _FEW_WORDS:
        words, nodes = (ends - starts).max(initial=0), (offsets[1:] - offsets[:-1]).max()
    room = (words + 3 + nodes) * most_states
    states = np.empty((3, room), np.int32)
    _search(
        starts, ends, offsets, tags, emissions, bigrams, trigrams, weights, keys,
        beam, most_states, path, states[0], states[1], states[2], np.empty(room, np.float64),
    )  # fmt: skip


@kernel
def _search(
    starts: Array, ends: Array, offsets: Array, tags: Array, emissions: Array,
    bigrams: Array, trigrams: Array, weights: Array, keys: Array | None,
    beam: float, most_states: int, path: Array,
    nodes: Array, parents: Array, state_tags: Array, scores: Array,
) -> None:  # fmt: skip
    edge = bigrams.shape[1] - 1
    for sentence in range(len(starts)):
        start, end = starts[sentence], ends[sentence]
        nodes[0], parents[0], state_tags[0], scores[0] = -1, 0, edge, 0.0
        low, high = 0, 1
        for word in range(start, end + 1):
            size, best = high, -np.inf
            is_edge = word == end
            first, last = offsets[word], offsets[word] + 1 if is_edge else offsets[word + 1]
            least = IMPOSSIBLE / 2
            for node in range(first, first if is_edge else last):
                least = max(least, emissions[unsigned(node)] - _HOPELESS * beam)
            for node in range(first, last):
                emission = 0.0 if is_edge else emissions[unsigned(node)]
                if emission < least:
                    continue
                tag = edge if is_edge else tags[node]
                state = low
                # States that end in the same node lie together, and only the best goes on.
                while state < high:
                    previous, previous_tag = nodes[state], state_tags[state]
                    top, parent = -np.inf, state
                    while state < high and nodes[state] == previous:
                        score, before = scores[state], state_tags[parents[state]]
                        for f in range(trigrams.shape[2]):
                            code = trigrams[0, before, f] + trigrams[1, previous_tag, f]
                            score += _weight(weights, keys, code + trigrams[2, tag, f])
                        if score > top:
                            top, parent = score, state
                        state += 1
                    top += emission
                    for f in range(bigrams.shape[2]):
                        top += _weight(
                            weights, keys, bigrams[0, previous_tag, f] + bigrams[1, tag, f]
                        )
                    if top >= best - beam:
                        best = max(best, top)
                        nodes[size], parents[size], state_tags[size] = node, parent, tag
                        scores[size] = top
                        size += 1
            width = 0.0 if is_edge else min(beam, -IMPOSSIBLE)
            while size - high > most_states and width > 0:
                within = 0
                for state in range(high, size):
                    within += scores[state] >= best - width
                if within <= most_states:
                    break
                width = width * 0.7 if width > 1e-3 else 0.0
            low = high
            for state in range(low, size):
                if scores[state] >= best - width and high - low < most_states:
                    nodes[high], parents[high] = nodes[state], parents[state]
                    state_tags[high], scores[high] = state_tags[state], scores[state]
                    high += 1
        state = parents[low]
        for word in range(end - 1, start - 1, -1):
            path[word] = nodes[state]
            state = parents[state]
