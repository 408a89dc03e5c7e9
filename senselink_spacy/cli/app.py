"""The `senselink` command. Commands import Numba and the models only when they run."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from senselink_spacy import __version__
from senselink_spacy.cli import (
    annotate,
    build_czech_tagger,
    build_encoder,
    build_english_tagger,
    build_mwe,
    build_roget,
    counting,
    czech_senses,
    evaluate_mwe,
    evaluate_roget,
    evaluate_rules,
    evaluate_sentences,
    evaluate_tagger,
    inflect,
    mwe,
    names,
    prepare,
    roget,
    sense_models,
    senses,
    terms,
)
from senselink_spacy.errors import SenselinkError
from senselink_spacy.runtime.stack import with_roomy_stack


class Senselink(TyperGroup):
    """Ends every command the same way: one message for a failure, none for a closed pipe."""

    def invoke(self, ctx: Any) -> None:
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            # Python flushes again at exit, and would report the closed pipe then.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except SenselinkError as error:
            _fail(str(error))
        except MemoryError:
            _fail("There is not enough memory. Free some, or use fewer --jobs or a smaller input.")
        except OSError as error:
            cause = f"{error.strerror or error}."
            _fail(f"{error.filename}: {cause}" if error.filename else cause)


def _fail(message: str) -> NoReturn:
    typer.echo(f"senselink: {message}", err=True)
    raise typer.Exit(1)


app = typer.Typer(
    cls=Senselink,
    help="Annotate Czech and English text with tags, multi-word expressions and Roget's senses.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
build = typer.Typer(help="Build a model from its source data.", no_args_is_help=True)
evaluate = typer.Typer(
    help="Measure a component; fail if it is below its card.", no_args_is_help=True
)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"senselink {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


@evaluate.callback()
def _evaluate_options(
    record: Annotated[
        bool, typer.Option("--record", help="Write the figures on the model's card.")
    ] = False,
) -> None:
    from senselink_spacy.training.cards import RECORDING

    RECORDING.set(record)


app.command("annotate")(annotate.annotate)
app.command("terms")(terms.terms)
app.command("profile")(counting.profile)
app.command("compare")(counting.compare)
app.command("inflect")(inflect.inflect)
app.command("prepare")(prepare.prepare)
build.command("kernel-list")(prepare.kernel_list)
app.add_typer(build, name="build")
app.add_typer(evaluate, name="evaluate")
build.command("czech-tagger")(build_czech_tagger.czech_tagger)
build.command("encoder")(build_encoder.build_encoder)
build.command("english-tagger")(build_english_tagger.english_tagger)
evaluate.command("tagger")(evaluate_tagger.tagger)
evaluate.command("rules")(evaluate_rules.rules)
evaluate.command("tagsets")(evaluate_rules.tagsets)
evaluate.command("sentences")(evaluate_sentences.sentences)
app.add_typer(mwe.app, name="mwe")
build.add_typer(build_mwe.app, name="mwe")
evaluate.command("mwe")(evaluate_mwe.mwe)
build.command("names")(names.build_names)
build.command("chunks")(names.build_chunks)
evaluate.command("names")(names.evaluate_names)
evaluate.command("chunks")(names.evaluate_chunks)
app.command("roget")(roget.roget)
build.command("wordnet-senses")(sense_models.build_inventory)
build.command("roget")(build_roget.roget)
build.command("modern-roget")(build_roget.modern_roget)
evaluate.command("roget")(evaluate_roget.roget)
evaluate.command("similarity")(evaluate_roget.similarity)
app.add_typer(senses.app, name="senses")
build.command("english-senses")(sense_models.build_english)
build.command("czech-senses")(czech_senses.build_model)
evaluate.command("running-senses")(sense_models.evaluate_running)
evaluate.command("english-senses")(sense_models.evaluate_english)
evaluate.command("czech-senses")(czech_senses.evaluate)


@with_roomy_stack
def main() -> None:
    # Searching our libraries and models for garbage would take a quarter of a short run.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # A letter that the terminal's encoding lacks is shown as an escape.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="senselink")
