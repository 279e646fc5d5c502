"""`spacy-cscerr convert-paper`: write the data of one paper's model."""

from enum import Enum
from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer


class Paper(Enum):
    FL_LSTM_CRF = "fl-lstm-crf"
    BILSTM = "bilstm"


def convert_paper(
    paper: Annotated[Paper, typer.Argument(help="Whose model the data is for.")],
    assets_dir: Annotated[Path, typer.Argument(help="The corpora, usually assets/corpora.")],
    output_dir: Annotated[Path, typer.Argument(help="Gets sighan/, or tocfl/ and hsk/.")],
    tagger: Annotated[str, typer.Option(help="Gives the Bi-LSTM its words.")] = "zh_core_web_sm",
    project: Annotated[Path, typer.Option(help="Lists the checksums.")] = Path("project.yml"),
) -> None:
    """Write a paper's training, dev and test sets, without training text that its test set has."""
    from ..baselines.conversion import convert_cged16, convert_sighan
    from ..corpus.assets import verify_assets
    from ..corpus.catalog import read_corpus

    verify_assets(assets_dir, project)
    corpus = cache(partial(read_corpus, root=assets_dir))
    if paper is Paper.FL_LSTM_CRF:
        convert_sighan(corpus, output_dir, typer.echo)
    else:
        convert_cged16(corpus, output_dir, tagger, typer.echo)
