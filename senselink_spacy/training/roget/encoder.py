"""Sentence vectors, needed only while a model is built."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rich.progress import track

from senselink_spacy.errors import SenselinkError

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MAX_TOKENS = 64
TOKENS_A_BATCH = 2048


def encode(texts: Sequence[str], cache_dir: Path, model: str = ENCODER) -> NDArray[np.float16]:
    """One vector of unit length a text. The result is kept in `cache_dir` for the next build."""
    digest = hashlib.sha256("\n".join([model, *texts]).encode()).hexdigest()[:16]
    path = cache_dir / f"vectors-{digest}.npy"
    if not path.exists():
        vectors = _run_encoder(texts, model)
        cache_dir.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".part.npy")
        np.save(partial, vectors)
        partial.replace(path)
    cached: NDArray[np.float16] = np.load(path)
    return cached


def synset_vectors(wordnet: Any, cache_dir: Path) -> NDArray[np.float16]:
    """A vector for each synset of NLTK's reader, by synset id."""
    synsets = (synset for pos in "nvar" for synset in wordnet.all_synsets(pos))
    return encode([synset_text(s.lemma_names(), s.definition()) for s in synsets], cache_dir)


def synset_text(lemmas: Sequence[str], definition: str) -> str:
    return f"{', '.join(lemmas).replace('_', ' ')}: {definition}"


def fastest_dtype() -> Any:
    """bfloat16 is several times faster than float32 where the CPU has it, and else far slower."""
    import torch

    abilities = torch.cpu.get_capabilities()
    native = abilities.get("avx512_bf16") or abilities.get("amx_bf16")
    return torch.bfloat16 if native else torch.float32


def _run_encoder(texts: Sequence[str], model: str) -> NDArray[np.float16]:
    try:
        import torch
        from transformers import AutoModel, AutoTokenizer
    except ImportError as error:
        raise SenselinkError(
            "Building this model needs PyTorch and Transformers: install the extra `training`."
        ) from error

    tokenizer = AutoTokenizer.from_pretrained(model)
    network = AutoModel.from_pretrained(model, dtype=fastest_dtype()).eval()
    tokens = tokenizer(list(texts), truncation=True, max_length=MAX_TOKENS)["input_ids"]
    lengths = np.array([len(ids) for ids in tokens])
    vectors = np.zeros((len(texts), network.config.hidden_size), np.float16)
    with torch.inference_mode():
        # Texts of one length need no padding and no mask.
        for length in track(np.unique(lengths), f"Encoding {len(texts):,} texts"):
            rows = np.flatnonzero(lengths == length)
            for batch in np.array_split(rows, -(-len(rows) * length // TOKENS_A_BATCH)):
                states = network(torch.tensor([tokens[row] for row in batch])).last_hidden_state
                vectors[batch] = torch.nn.functional.normalize(states.float().mean(1)).numpy()
    return vectors
