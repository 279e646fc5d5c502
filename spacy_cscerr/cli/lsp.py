"""`spacy-cscerr lsp`: the language server."""

from pathlib import Path
from typing import Annotated

import typer

from ..messages.locales import locale_language
from ..types import THOROUGH, Language
from .options import LANG_HELP, Thorough


def lsp(
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Else the nearest cscerr.toml.")
    ] = None,
    lang: Annotated[Language | None, typer.Option(help=LANG_HELP)] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="A pipeline that you trained.")
    ] = None,
    thorough: Thorough = False,
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # some clients add it
) -> None:
    """Check as you type in an editor: a language server on standard input and output."""
    from ..language_server.checks import Checks
    from ..language_server.server import ProofreadingServer
    from ..project.settings import Settings

    settings = Settings(lang=lang, model=model, verifier=THOROUGH if thorough else None)
    ProofreadingServer(Checks(settings, config, locale_language())).start_io()
