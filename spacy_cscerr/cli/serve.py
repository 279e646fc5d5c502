"""`spacy-cscerr serve`: a page, LanguageTool's API and a JSON API."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..types import THOROUGH, Language
from . import options as shared

PORT = 8081  # where LanguageTool's clients look for a local server
_server = partial(typer.Option, rich_help_panel="Server")
_checking = partial(typer.Option, rich_help_panel="Checking")


def serve(
    host: Annotated[
        str, _server(metavar="ADDRESS", help="Beyond loopback, it needs --token or --no-token.")
    ] = "127.0.0.1",
    port: Annotated[int, _server(min=0, max=65535, metavar="N", help="0 takes a free one.")] = PORT,
    browser: Annotated[bool, _server(help="Open the page in a browser.")] = True,
    token: Annotated[
        str | None,
        _server(metavar="SECRET", envvar="CSCERR_TOKEN", help="Required of every client."),
    ] = None,
    no_token: Annotated[
        bool, _server("--no-token", help="Let in anyone who can reach --host.")
    ] = False,
    allow_host: Annotated[
        list[str] | None, _server(metavar="NAME", help="A name that it is reached by; repeatable.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, _server(metavar="URL", help="A site that may call it; repeatable.")
    ] = None,
    lang: Annotated[
        Language | None, _server(help="Of the page and messages; else by browser or text.")
    ] = None,
    words: Annotated[
        Path | None,
        _checking(metavar="FILE", help="Where the ignore list that users edit is kept."),
    ] = None,
    ignore: shared.Ignore = None,
    replacements: shared.Replacements = None,
    profile: shared.Profile = None,
    thorough: shared.Thorough = False,
    verifier: shared.Verifier = None,
    only: shared.Only = None,
    disable: shared.Disable = None,
    enable: shared.Enable = None,
    rules: shared.Rules = None,
    threshold: shared.Threshold = None,
    model: shared.Model = None,
) -> None:
    """Serve a proofreading page, LanguageTool's API and a JSON API, until Ctrl-C."""
    import socket
    import threading
    import webbrowser
    from contextlib import closing

    from ..proofreading.checker import finder_for
    from ..reports.streams import say
    from ..server.access import Access
    from ..server.app import create_app
    from ..server.checker import Checker
    from ..server.listening import address_of, is_loopback, listen, run_until_stopped
    from ..server.words import WordList

    if token is not None and no_token:
        raise InputError("--token (or CSCERR_TOKEN) and --no-token exclude each other")
    if not (is_loopback(host) or token or no_token):
        raise InputError(
            f"others can reach {host}, so give a --token, or --no-token to let anyone in"
        )
    own_names = [] if is_loopback(host) else [host, socket.gethostname()]
    access = Access(
        token,
        hosts=tuple(name.lower() for name in [*own_names, *(allow_host or [])]),
        origins=tuple(origin.lower().rstrip("/") for origin in allow_origin or []),
    )
    options = shared.as_settings(
        profile=profile,
        only=only,
        verifier=verifier or (THOROUGH if thorough else None),
        model=model,
        lang=lang,
        threshold=threshold,
        ignore=ignore,
        replacements=replacements,
        rules=rules,
        disable=disable,
        enable=enable,
    )
    defaults = finder_for(options)
    with listen(host, port) as listener, closing(Checker(defaults, WordList(words))) as checker:
        say("Loading the models...")
        checker.load()
        app, address = create_app(checker, access, lang), address_of(listener) + access.prefix
        typer.echo(f"Page:          {address}/")
        typer.echo(f"LanguageTool:  {address}/v2")
        typer.echo(f"JSON API:      {address}/docs")
        say("Press Ctrl-C to stop.")
        if browser:  # some browsers don't return until they are closed
            threading.Thread(target=webbrowser.open, args=[f"{address}/"], daemon=True).start()
        run_until_stopped(app, listener)
