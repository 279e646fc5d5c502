"""The `spacy-cscerr` command."""

import typer

from .assemble import assemble, bundle
from .convert import convert
from .corrupt import corrupt
from .error_tables import error_tables
from .evaluate import evaluate

app = typer.Typer(
    help="Find spelling and grammar errors in Chinese text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (convert, evaluate, assemble, bundle, corrupt, error_tables):
    app.command()(command)
