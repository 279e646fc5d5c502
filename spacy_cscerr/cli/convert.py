"""`spacy-cscerr convert`: verify the corpora and write the training, dev and test files."""

from pathlib import Path
from typing import Annotated

import typer


def convert(
    assets_dir: Annotated[Path, typer.Argument(help="The corpora, usually assets/corpora.")],
    output_dir: Annotated[Path, typer.Argument(help="Gets train/, dev/, test/ and report.json.")],
    text: Annotated[
        str, typer.Option(metavar="DIR", help="Correct text: .txt or .txt.xz, a passage a line.")
    ] = "",
    pairs: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Your wrong<TAB>right lines or JSON lines; repeatable."),
    ] = None,
    project: Annotated[Path, typer.Option(help="Lists the checksums.")] = Path("project.yml"),
) -> None:
    """Verify the corpora, convert them, and remove training text that overlaps dev or test sets."""
    # Imported here so that the other commands start without the readers.
    from ..corpus.assets import verify_assets
    from ..corpus.conversion import convert_corpora

    # Both the assets folder and the corpora folder inside it are natural things to give.
    root = assets_dir / "corpora" if (assets_dir / "corpora").is_dir() else assets_dir
    verify_assets(root, project)
    convert_corpora(
        root,
        output_dir,
        text=Path(text) if text else None,
        pairs=[Path(path) for path in pairs or [] if path],
        log=typer.echo,
    )
