"""Whole pipelines and the tokenizers, from raw text to Docs."""

import gc
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

import spacy

import senselink_spacy
from benchmarks.texts import Data, Sample, Source
from benchmarks.timing import Figure, in_new_process, in_turns, rate
from senselink_spacy.pipeline.tokenizer import blank

Annotator = Callable[[list[str]], Iterable[object]]

WARM_UP = 1_000
# Each stretch of text follows the one before: 35,000 words, the rest of 50,000, and of a million.
STRETCHES = (35_000, 15_000, 950_000)
# The peers keep no cache that could still grow warmer, and are slow.
PEER_STRETCHES = (35_000, 15_000, 50_000)
PEERS = {"cs": "UDPipe 1", "en": "en_core_web_sm"}
SYSTEMS = {"cs": ("senselink", "hmm", PEERS["cs"]), "en": ("senselink", PEERS["en"])}
SHORT_SENTENCE = range(5, 16)


def _annotator(system: str, data: Data, lang: str) -> Annotator:
    if system == "UDPipe 1":
        return _udpipe(data)
    if system == "en_core_web_sm":
        return spacy.load(system, exclude=["parser", "ner"]).pipe
    if system == "our tokenizer":
        return blank(lang).pipe
    if system == "spaCy's tokenizer":
        return spacy.blank(lang).pipe
    nlp = senselink_spacy.load(lang)
    if system == "hmm":
        nlp.replace_pipe("hmm_tagger", "hmm_tagger", config={"method": "hmm"})
    return nlp.pipe


def _udpipe(data: Data) -> Annotator:
    from ufal.udpipe import Model, Pipeline

    if not (model := Model.load(str(data.udpipe))):
        raise SystemExit(f"{data.udpipe} is no UDPipe model. See docs/speed.md.")

    def annotate(texts: list[str]) -> Iterator[str]:
        pipeline = Pipeline(model, "generic_tokenizer", Pipeline.DEFAULT, Pipeline.NONE, "conllu")
        return map(pipeline.process, texts)

    return annotate


def _rates(system: str, data: Data, lang: str) -> tuple[float, float, float]:
    source = Source(data, lang)
    stretches = PEER_STRETCHES if system in PEERS.values() else STRETCHES
    samples = [source.take(words) for words in (WARM_UP, *stretches)]
    annotate = _annotator(system, data, lang)
    _, first, second, steady = [rate(sample.words, annotate(sample.texts)) for sample in samples]
    return first, sum(stretches[:2]) / (stretches[0] / first + stretches[1] / second), steady


@cache
def rates(systems: tuple[str, ...], data: Data, lang: str) -> list[list[float]]:
    """Words a second on the first 35,000 words, on the first 50,000, and in the steady state."""
    return in_turns([partial(in_new_process, _rates, system, data, lang) for system in systems])


def czech(data: Data) -> Iterator[Figure]:
    yield from _beside_peer(data, "cs", targets=(10, None, 15))


def english(data: Data) -> Iterator[Figure]:
    yield from _beside_peer(data, "en", targets=(None, None, 8))


def _beside_peer(data: Data, lang: str, targets: tuple[float | None, ...]) -> Iterator[Figure]:
    stages = ("first 35,000 words", "first 50,000 words", "steady state")
    ours, *_, theirs = rates(SYSTEMS[lang], data, lang)
    for stage, our_rate, their_rate, target in zip(stages, ours, theirs, targets, strict=True):
        yield Figure(
            f'`load("{lang}")`, {stage}', our_rate, "words/s", PEERS[lang], their_rate, target
        )


def tokenizer(data: Data) -> Iterator[Figure]:
    peer = "spaCy's tokenizer"
    ours, theirs = rates(("our tokenizer", peer), data, "cs")
    yield Figure("Czech tokens alone, first 35,000 words", ours[0], peer=peer, theirs=theirs[0])
    yield Figure("Czech tokens alone, steady state", ours[2], peer=peer, theirs=theirs[2])


def one_sentence(data: Data) -> Iterator[Figure]:
    for lang in PEERS:
        alone, batched = in_new_process(_short_sentence_rates, data, lang)
        work = f"One short sentence a call, {lang}"
        yield Figure(work, alone, peer="`nlp.pipe` on such sentences", theirs=batched, target=0.5)


def _short_sentence_rates(data: Data, lang: str) -> tuple[float, float]:
    source = Source(data, lang)
    nlp = senselink_spacy.load(lang)
    warm_up = source.take(100_000)
    rate(warm_up.words, nlp.pipe(warm_up.texts))
    sentences = source.take(300_000, sentences_per_text=1).texts
    short = [text for text in sentences if source.count(text) in SHORT_SENTENCE]
    # Alternate sentences are alike, and new to the pipeline either way.
    alone, batched = (
        Sample(half, sum(map(source.count, half))) for half in (short[::2], short[1::2])
    )
    gc.collect()  # or a full collection, due since loading, would fall into one of two short runs
    return rate(alone.words, map(nlp, alone.texts)), rate(batched.words, nlp.pipe(batched.texts))
