"""The `spacy-cscerr` command."""

import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from ..about import __version__
from ..errors import CscerrError
from ..types import Language
from .arguments import unquoted
from .assemble import assemble, bundle
from .calibrate import calibrate
from .check import check
from .compare import compare
from .convert import convert
from .corrupt import corrupt
from .error_tables import error_tables
from .evaluate import evaluate
from .filter import filter
from .language import TRANSLATED, speaking, translating_complaints
from .lsp import lsp
from .options import LANG_HELP
from .papers import add_tagger, convert_paper, evaluate_sounds
from .prepare_text import prepare_text
from .score import score
from .serve import serve
from .train import train


class Commands(TyperGroup):
    """Trouble that the user can mend is one line and exit status 2, in every command."""

    def main(self, args: Any = None, *others: Any, **options: Any) -> Any:
        # Typer would expand the glob of --exclude too, and so make inputs of what it excludes.
        options["windows_expand_args"] = False
        with speaking(self, sys.argv[1:] if args is None else args):
            return super().main(args, *others, **options)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with translating_complaints():
            return super().parse_args(ctx, [unquoted(argument) for argument in args])

    def invoke(self, ctx: Any) -> Any:
        try:
            with translating_complaints():
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # typer ends quietly when `head` closes the pipe
        except (CscerrError, OSError) as error:
            from ..reports.streams import say

            message = str(error)
            if isinstance(error, OSError) and error.strerror:
                message = (
                    f"{error.filename}: {error.strerror}" if error.filename else error.strerror
                )
            say(f"Error: {' '.join(message.splitlines())}")
            raise typer.Exit(2) from error


def _show_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"spacy-cscerr {__version__}")
        raise typer.Exit


def options(
    ctx: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
    lang: Annotated[Language | None, typer.Option(metavar="NAME", help=LANG_HELP)] = None,
) -> None:
    if lang:
        ctx.default_map = {name: {"lang": lang} for name in TRANSLATED}


app = typer.Typer(
    cls=Commands,
    callback=options,
    help="Find spelling and grammar errors in Chinese text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
PANELS: dict[str, tuple[Callable[..., None], ...]] = {
    "Proofreading": (check, lsp),
    "Corpora": (filter,),
    "In a browser or an editor": (serve,),
    "Data": (convert, convert_paper, prepare_text, corrupt, error_tables),
    "Training": (train, add_tagger, assemble, calibrate, bundle),
    "Scoring": (evaluate, compare, evaluate_sounds, score),
}
for panel, commands in PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
