"""A MorphoDiTa dictionary, such as MorfFlex, as a source of readings."""

from pathlib import Path
from tempfile import TemporaryDirectory

from senselink_spacy.errors import ModelError, PipelineError
from senselink_spacy.morphology.readings import Reading

_PASSIVE_PARTICIPLE = "Vs"
_UNKNOWN = "X@"


class MorphoditaDictionary:
    def __init__(self, path: Path) -> None:
        try:
            from ufal import morphodita
        except ImportError as error:
            raise PipelineError(
                "A MorphoDiTa dictionary needs the extra `morphodita`: "
                "run `pip install ufal.morphodita`."
            ) from error
        self._morpho = morphodita.Morpho.load(str(path))
        if self._morpho is None:
            raise ModelError(f"{path} is no MorphoDiTa dictionary. Name a readable .dict file.")
        self._found = morphodita.TaggedLemmas()
        self.data = path.read_bytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "MorphoditaDictionary":
        # MorphoDiTa reads files only.
        with TemporaryDirectory() as folder:
            path = Path(folder, "dictionary")
            path.write_bytes(data)
            return cls(path)

    def readings(self, word: str, *, guess: bool = False) -> list[Reading]:
        """With bare lemmas, as Universal Dependencies writes them. Empty for an unknown word."""
        self._morpho.analyze(word, int(guess), self._found)
        readings = (
            Reading(self._lemma(word, found.lemma, found.tag), found.tag)
            for found in self._found
            if not found.tag.startswith(_UNKNOWN)
        )
        return list(dict.fromkeys(readings))

    def _lemma(self, word: str, lemma: str, tag: str) -> str:
        if tag.startswith(_PASSIVE_PARTICIPLE):
            return _participle_adjective(word.lower(), tag)
        bare = str(self._morpho.rawLemma(lemma)) or word
        return f"ne{bare}" if tag[0] == tag[10:11] == "N" else bare


def _participle_adjective(word: str, tag: str) -> str:
    """*neuděláno* has the lemma *udělaný*, not *udělat*."""
    stem = (word.removeprefix("ne") if tag[10] == "N" else word).rstrip("aoiyu")
    return (f"{stem[:-2]}an" if stem.endswith("án") else stem) + "ý"
