"""The options and the tables that the commands on Roget's Thesaurus share."""

from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

Encoding = Annotated[str, typer.Option(help="The encoding of the files that are read.")]
Model = Annotated[
    Path | None, typer.Option(help="A folder from `senselink build roget`. Default: the 1911 one.")
]
NltkData = Annotated[
    Path | None, typer.Option(help="The folder with corpora/wordnet.zip. Default: NLTK's own.")
]


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], figures: Container[int]
) -> None:
    """`figures` are the columns to align right. Only a terminal's width wraps a cell."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (
        Column(Text(name), justify="right" if index in figures else "left")
        for index, name in enumerate(header)
    )
    table = Table(*columns, box=None)
    for row in rows:
        table.add_row(*map(Text, row))
    console = Console()
    console.width = console.width if console.is_terminal else 200
    console.print(table)
    console.print()
