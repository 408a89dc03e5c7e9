"""The steps of `roget_sense`: read the words, pick WordNet senses, rank paragraphs, store."""

from collections.abc import Iterator

from spacy import attrs, parts_of_speech
from spacy.vocab import Vocab

from senselink_spacy.arrays import Array
from senselink_spacy.memo import Memo
from senselink_spacy.pipeline.base_noun_phrases import partners
from senselink_spacy.pipeline.batch import Batch
from senselink_spacy.pipeline.sense_reader import SenseReader, Text
from senselink_spacy.pipeline.sense_values import SENSES, may_have_senses
from senselink_spacy.senses.alignment import Alignment, Candidate, Context
from senselink_spacy.senses.choice import as_given, decode, encode, header
from senselink_spacy.senses.context_model import ContextModel
from senselink_spacy.senses.lexicons import POS_OF_UPOS
from senselink_spacy.senses.overrides import Overrides, Place, table_spelling
from senselink_spacy.senses.paragraph_votes import Votes
from senselink_spacy.senses.variants import VARIANTS
from senselink_spacy.senses.word_facts import ENTRY

Values = list[bytes | None]


class SenseAnnotator:
    def __init__(
        self,
        model: ContextModel,
        alignment: Alignment,
        method: str,
        overrides: Overrides,
        preferred_synsets: Array | None,
        vocab: Vocab,
    ) -> None:
        self._model = model
        self._alignment = alignment
        self._method = method
        self._overrides = overrides
        self._overridden_words = {place.word for place in overrides}
        self._roles = VARIANTS[method].context_for if method in VARIANTS else ()
        self._has_own_words = any(alignment.own_words.values())
        self._links = None if preferred_synsets is None else model.preferring(preferred_synsets)
        self._header = header(alignment)
        self._reader = SenseReader(model.lexicon, vocab.strings)
        self._votes = Votes(alignment.ranking(method), self._header, summed=method == "learned")
        self._in_context = Memo(self._rank_in_context, 50_000)

    def annotate(self, batch: Batch) -> None:
        given = _given_senses(batch)
        text = self._reader.read(batch, given)
        senses, probabilities = self._model.choose(
            text.words, batch.sentence_starts, batch.doc_starts, self._links
        )
        if given:
            leaders = dict(zip(text.followers, text.leaders, strict=True))
            for position, sense in given.items():
                row = leaders.get(position, position)
                senses[row, :2], probabilities[row, 0] = (sense, -1), 1
        values = self._votes.values(senses, probabilities)
        if self._roles or self._overrides or self._has_own_words:
            self._revise(batch, text, senses[:, 0].tolist(), given, values)
        for follower, leader in zip(text.followers, text.leaders, strict=True):
            values[follower] = values[leader]
        if given:
            self._mark(given, text, values)
        batch.store(SENSES, values)

    def _revise(
        self, batch: Batch, text: Text, senses: list[int], given: dict[int, int], values: Values
    ) -> None:
        """What depends on a word's lemma and base noun phrase, rather than on its sense alone."""
        leaders = dict(zip(text.followers, text.leaders, strict=True))
        given_rows = {leaders.get(position, position) for position in given}
        inventory = self._alignment.inventory
        for position, place, partner in places(batch, leaders):
            sense = senses[position]
            if sense < 0 and (own := self._alignment.own_candidates(place.word, place.pos)):
                values[position] = encode(self._header, None, own)
            elif sense >= 0 and place.role in self._roles:
                # The thesaurus is English, and so is the lemma of a Czech word's sense.
                other = inventory.lemma(senses[partner]) if senses[partner] >= 0 else place.context
                values[position] = self._in_context[sense, other, place.role]
            if place.word in self._overridden_words:
                for key in place.widened():
                    if key in self._overrides:
                        entry = -1 if position in given_rows else text.words.item(position, ENTRY)
                        values[position] = self._overridden(self._overrides[key], sense, entry)
                        break

    def _rank_in_context(self, key: tuple[int, str, str]) -> bytes:
        sense, word, role = key
        context = Context(word, "head" if role == "head" else "modifier")
        return encode(self._header, sense, self._alignment.candidates(sense, self._method, context))

    def _overridden(self, paragraph_id: str, sense: int, entry: int) -> bytes | None:
        """The WordNet sense follows the paragraph, if one of the entry's fits that better."""
        alignment = self._alignment
        paragraph = alignment.paragraph_index(paragraph_id)
        if paragraph is None:
            return encode(self._header, sense, ()) if sense >= 0 else None
        if sense < 0:
            return encode(self._header, None, [Candidate(paragraph, 1, False, False)])

        def fit(other: int) -> float:
            return sum(c.score for c in alignment.candidates(other) if c.paragraph == paragraph)

        sense = max([sense, *self._model.lexicon.links(entry)], key=fit)
        inventory = alignment.inventory
        listed = alignment.lists(inventory.lemma(sense), inventory.pos(sense), paragraph)
        return encode(self._header, sense, [Candidate(paragraph, 1, False, listed)])

    def _mark(self, given: dict[int, int], text: Text, values: Values) -> None:
        """So that a second run respects them too. All of an expression's members stay equal."""
        leaders = dict(zip(text.followers, text.leaders, strict=True))
        rows = {leaders.get(position, position) for position in given}
        for position in [*rows, *(follower for follower in leaders if leaders[follower] in rows)]:
            values[position] = as_given(values[position] or b"")


def places(batch: Batch, leaders: dict[int, int]) -> Iterator[tuple[int, Place, int]]:
    """Each content word's position, its place, and its partner's position (else its own).

    `leaders` gives the later members of expressions their first. An expression is one word.
    """
    strings = batch.docs[0].vocab.strings
    rows = batch.columns([attrs.LEMMA, attrs.POS]).tolist()
    lemmas = [table_spelling(strings[lemma]) for lemma, _ in rows]
    tags = [POS_OF_UPOS.get(parts_of_speech.NAMES[tag]) for _, tag in rows]
    for follower, leader in sorted(leaders.items()):
        lemmas[leader] += f" {lemmas[follower]}"
        if tags[leader] != "v":
            tags[leader] = tags[follower] or tags[leader]
    paired = {}
    for word, (role, other) in sorted(partners(batch).items()):
        word, other = leaders.get(word, word), leaders.get(other, other)
        if word != other:
            paired[word] = role, other
    for position, pos in enumerate(tags):
        if pos and position not in leaders:
            role_name, other = paired.get(position, ("", position))
            context = lemmas[other] if role_name else ""
            yield position, Place(lemmas[position], pos, role_name, context), other


def _given_senses(batch: Batch) -> dict[int, int]:
    if not any(map(may_have_senses, batch.docs)):
        return {}
    choices = ((p, decode(value)) for p, value in enumerate(batch.fetch(SENSES)) if value)
    return {p: c.sense for p, c in choices if c.is_given and c.sense is not None}
