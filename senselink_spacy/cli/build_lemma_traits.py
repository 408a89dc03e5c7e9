"""`senselink build czech-lemma-traits`."""

from pathlib import Path
from typing import Annotated

import typer


def czech_lemma_traits(
    treebank: Annotated[Path, typer.Option(help="A CoNLL-U file, or a folder of them.")],
    dictionary: Annotated[Path, typer.Option(help="MorfFlex 161115 for MorphoDiTa.")],
    output: Annotated[Path | None, typer.Option(help="Default: the packaged model.")] = None,
) -> None:
    """Learn the aspect and derivation of Czech lemmas, for UD features and Brno tags."""
    from senselink_spacy.czech.lemma_traits import PACKAGED
    from senselink_spacy.training.lemma_traits import build_lemma_traits

    for name, figure in build_lemma_traits(treebank, dictionary, output or PACKAGED).items():
        typer.echo(f"{name.replace('_', ' ')}: {figure}")
