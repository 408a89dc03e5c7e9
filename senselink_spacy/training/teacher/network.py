"""XLM-RoBERTa, fine-tuned to choose among each word's possible tags."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import torch
from rich.progress import track
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

ENCODER = "FacebookAI/xlm-roberta-base"
# Morphology is settled in the lower layers, and the rest would cost half as much again.
LAYERS = 8
_TAG_PARTS = ((0,), (0, 1), (2,), (3,), (4,), (0, 4), (2, 3), (3, 4), (2, 3, 4), (7, 8), (14,))
_MOST_PIECES = 6
MOST_WORDS = 80


class Choice(NamedTuple):
    """A word, the tags it may have, and those of them that are right (all, if unknown)."""

    form: str
    tags: tuple[str, ...]
    right: tuple[str, ...]


Lesson = Sequence[Choice]


class Teacher:
    def __init__(self, tags: Sequence[str]) -> None:
        torch.manual_seed(0)
        self.tags = list(tags)
        self._tag_ids = {tag: number for number, tag in enumerate(self.tags)}
        self._tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self._pieces = cache(self._split)
        self._mask = cache(self._tag_mask)
        encoder = AutoModel.from_pretrained(
            ENCODER,
            num_hidden_layers=LAYERS,
            add_pooling_layer=False,
            attn_implementation="eager",
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        encoder.embeddings.word_embeddings.requires_grad_(False)
        parts = [
            [(part, *(tag[position] for position in part)) for part in (*_TAG_PARTS, range(15))]
            for tag in self.tags
        ]
        columns = {value: n for n, value in enumerate(dict.fromkeys(v for p in parts for v in p))}
        self._parts = torch.tensor([[columns[value] for value in part] for part in parts])
        head = torch.nn.Embedding(len(columns), 2 * encoder.config.hidden_size)
        torch.nn.init.zeros_(head.weight)
        self._modules = torch.nn.ModuleDict({"encoder": encoder, "head": head})

    def fit(self, epochs: Sequence[Sequence[Lesson]]) -> None:
        shuffler = random.Random(0)
        batches = []
        for lessons in epochs:
            epoch = [[lessons[n] for n in numbers] for numbers in self._batches(lessons, 700)]
            batches += shuffler.sample(epoch, len(epoch))
        groups = [
            {"params": [p for p in self._modules[name].parameters() if p.requires_grad], "lr": rate}
            for name, rate in (("encoder", 1.2e-4), ("head", 5e-4))
        ]
        optimizer = torch.optim.AdamW(groups, fused=True)
        schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 25, len(batches))
        self._modules.train()
        for batch in track(batches, "Fine-tuning"):
            choices = [choice for lesson in batch for choice in lesson]
            scores = self._scores(batch, self._tag_vectors())
            possible = self._only(scores, [choice.tags for choice in choices]).logsumexp(1)
            right = self._only(scores, [choice.right for choice in choices]).logsumexp(1)
            (possible - right).mean().backward()
            torch.nn.utils.clip_grad_norm_(groups[0]["params"], 1.0, foreach=True)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()

    def choose(self, lessons: Sequence[Lesson]) -> list[list[str]]:
        """For each word, the best of the tags that are right as far as is known."""
        chosen: list[list[str]] = [[] for _ in lessons]
        self._modules.eval().bfloat16()
        with torch.inference_mode():
            vectors = self._tag_vectors()
            for numbers in self._batches(lessons, 1500):
                batch = [lessons[number] for number in numbers]
                allowed = [choice.right for lesson in batch for choice in lesson]
                best = iter(self._only(self._scores(batch, vectors), allowed).argmax(1).tolist())
                for number in numbers:
                    for choice in lessons[number]:
                        tag = self.tags[next(best)]
                        chosen[number].append(tag if tag in choice.right else choice.right[0])
        return chosen

    def save(self, path: Path) -> None:
        torch.save({"tags": self.tags, "weights": self._modules.state_dict()}, path)

    @classmethod
    def load(cls, path: Path) -> "Teacher":
        saved = torch.load(path, weights_only=True)
        teacher = cls(saved["tags"])
        teacher._modules.load_state_dict(saved["weights"])
        return teacher

    def _split(self, form: str) -> list[int]:
        pieces = self._tokenizer.encode(form, add_special_tokens=False)
        if len(pieces) > _MOST_PIECES:
            del pieces[_MOST_PIECES - 2 : -2]
        return list(pieces) or [self._tokenizer.unk_token_id]

    def _batches(self, lessons: Sequence[Lesson], size: int) -> Iterator[list[int]]:
        """Lessons of like length, so that little is padding."""
        lengths = [sum(len(self._pieces(c.form)) for c in lesson) + 2 for lesson in lessons]
        batch: list[int] = []
        for number in sorted(range(len(lessons)), key=lengths.__getitem__):
            batch.append(number)
            if len(batch) * lengths[number] >= size:
                yield batch
                batch = []
        if batch:
            yield batch

    def _tag_vectors(self) -> Any:
        weights = self._modules["head"].weight
        return torch.nn.functional.embedding_bag(self._parts, weights, mode="sum")

    def _scores(self, batch: Sequence[Lesson], tag_vectors: Any) -> Any:
        rows, places = [], []
        for number, lesson in enumerate(batch):
            row = [self._tokenizer.bos_token_id]
            for choice in lesson:
                start = len(row)
                row += self._pieces(choice.form)
                places.append((number, start, len(row) - 1))
            rows.append(torch.tensor([*row, self._tokenizer.eos_token_id]))
        padding = self._tokenizer.pad_token_id
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=padding)
        lesson_of, first, last = torch.tensor(places).T
        with torch.autocast("cpu", torch.bfloat16):
            states = self._modules["encoder"](ids, attention_mask=ids != padding)[0]
            words = torch.cat([states[lesson_of, first], states[lesson_of, last]], 1)
            return (words @ tag_vectors.T).float()

    def _tag_mask(self, tags: tuple[str, ...]) -> Any:
        mask = torch.zeros(len(self.tags), dtype=torch.bool)
        mask[[self._tag_ids[tag] for tag in tags if tag in self._tag_ids]] = True
        return mask

    def _only(self, scores: Any, tags: Sequence[tuple[str, ...]]) -> Any:
        return scores.masked_fill(~torch.stack([self._mask(some) for some in tags]), -1e4)
