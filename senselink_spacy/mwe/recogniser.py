"""Finds a batch's expressions: listed ones, reflexive verbs and names, then the longest of them."""

from collections.abc import Callable, Iterator
from functools import partial

from senselink_spacy.memo import Memo
from senselink_spacy.morphology.lattice import Filtered
from senselink_spacy.morphology.word_types import WordTypes
from senselink_spacy.mwe.database import FIRST_SLOT, Database
from senselink_spacy.mwe.entry import fold
from senselink_spacy.mwe.language import RULES, Description, MweLanguage, Reflexive, Word
from senselink_spacy.mwe.matcher import LISTED, UNLISTED, Words, find_name_runs, find_patterns
from senselink_spacy.mwe.traits import ANY_AGREEMENT, CHANGED_FORM, Grammar
from senselink_spacy.mwe.words import Text, WordReader

# Sorted, the longest comes first: minus the number of members, the distance that they cover, a
# rank among equals, minus the entry's number. Then the members' positions and the description.
Match = tuple[int, int, int, int, tuple[int, ...], Description]
_LONGEST_KEPT_RUN, _KEPT_RUNS = 9, 20_000
# Three times as fast as the class's own constructor.
_new_word: Callable[[tuple[str, str, Grammar]], Word] = partial(tuple.__new__, Word)


class Recogniser:
    def __init__(self, language: MweLanguage, database: Database) -> None:
        self.language = language
        self.database = database
        language.use_database(database)
        self.reader = WordReader(language, database)
        # By the hashes of runs, which hold for one numbering of word types.
        self._names: dict[int, tuple[tuple[int, int, Description], ...]] = {}
        self._types: WordTypes | None = None
        self._grammars: Memo[str, Grammar] = Memo(lambda tag: language.grammar(tag, "", {}))

    def find(self, text: Text, *, longest: bool, unlisted: bool) -> list[Match]:
        """The matches, the best first."""
        words = self.reader.read(text)
        reflexives = self.language.reflexives(words)
        matches = self._listed(words, text.readings, reflexives)
        for verb, clitic, _, expression in reflexives:
            if expression and (unlisted or expression[0] >= 0):
                pair = (verb, clitic) if verb < clitic else (clitic, verb)
                entry, description = expression
                matches.append((-2, pair[1] - pair[0], LISTED, -entry, pair, description))
        if unlisted and (runs := find_name_runs(words)):
            settled = {match[4] for match in matches} if longest else set()
            matches += self._unlisted_names(words, runs, settled)
        if len(matches) < 2:
            return matches
        matches.sort()
        return _longest(matches) if longest else _distinct(matches)

    def _listed(
        self, words: Words, readings: Filtered | None, reflexives: list[Reflexive]
    ) -> list[Match]:
        matches: list[Match] = []
        clitics = {(verb, kind): clitic for verb, clitic, kind, _ in reflexives}
        describe = self.database.describe
        found = find_patterns(words, self.database)
        for pattern, first, second, length, entry, kind, rank, doubtful in found:
            members = (
                (first, second) if length == 2 else (first, *range(second, second + length - 1))
            )
            if kind and (first, kind) not in clitics:
                continue
            if doubtful and not (
                readings and self._fits_otherwise(words, readings, members, pattern)
            ):
                continue
            if kind:
                members = tuple(sorted({*members, clitics[first, kind]}))
            distance = members[-1] - members[0]
            matches.append((-len(members), distance, rank, -entry, members, describe(entry)))
        return matches

    def _fits_otherwise(
        self, words: Words, readings: Filtered, members: tuple[int, ...], pattern: int
    ) -> bool:
        """Whether surviving readings make the pattern fit where the tagger's don't."""
        first, spelled = self.database.patterns.item(pattern, FIRST_SLOT), self.database.words
        slots = self.database.slots[first : first + len(members)].tolist()
        lattice, verdicts, _ = readings
        tags, shared = lattice.table.tags.in_order, ANY_AGREEMENT
        for position, (form, lemma, forbidden) in zip(members, slots, strict=True):
            wanted, any_lemma = spelled[lemma], fold(words.forms[position]) == spelled[form]
            grammars = [
                self._grammars[tags[lattice.tags.item(node)]]
                for node in range(*lattice.offsets[position : position + 2].tolist())
                if not verdicts.item(node)
                and (any_lemma or fold(*lattice.lemmas([position], {position: node})) == wanted)
            ]
            if any_lemma or fold(words.lemmas[position]) == wanted:
                grammars.append(words.grammar(position))
            allowed = 0
            for traits, agreement in grammars:
                if not traits & forbidden:
                    allowed |= ANY_AGREEMENT if forbidden & CHANGED_FORM else agreement
            if not (shared := shared & allowed):
                return False
        return True

    def _unlisted_names(
        self, words: Words, runs: list[list[int]], settled: set[tuple[int, ...]]
    ) -> Iterator[Match]:
        """`settled` has the members of expressions within which no name is wanted."""
        known = self._names
        if len(known) > _KEPT_RUNS or words.forms.types is not self._types:
            known.clear()
            self._types = words.forms.types
        texts, lemmas, grammars = self._types.texts, words.lemmas.types.texts, words.grammars
        forms, lemma_numbers, tags = (
            words.forms.numbers.data,
            words.lemmas.numbers.data,
            words.tags.data,
        )
        for start, end, before, key in runs:
            if tuple(range(start, end)) in settled:
                continue
            if (names := known.get(key)) is None:
                run = [
                    _new_word((texts[forms[p]], lemmas[lemma_numbers[p]], grammars[tags[p]]))
                    for p in range(start, end)
                ]
                found = self.language.names(run, before)
                names = tuple([(a, b, (domain, name, RULES)) for a, b, domain, name in found])
                if end - start < _LONGEST_KEPT_RUN:
                    known[key] = names
            for first, last, description in names:
                members = tuple(range(start + first, start + last))
                yield first - last, last - first - 1, UNLISTED, 0, members, description


def _longest(matches: list[Match]) -> list[Match]:
    taken: set[int] = set()
    kept = []
    for match in matches:
        if taken.isdisjoint(match[4]):
            taken.update(match[4])
            kept.append(match)
    return kept


def _distinct(matches: list[Match]) -> list[Match]:
    """The same words are one expression for each domain."""
    best: dict[tuple[tuple[int, ...], str], Match] = {}
    for match in matches:
        best.setdefault((match[4], match[5][0]), match)
    return list(best.values())
