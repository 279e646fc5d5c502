import json

import pytest

from spacy_cscerr.corpus.jsonl import write_passages
from spacy_cscerr.noise import ErrorGenerator


@pytest.fixture(scope="session")
def corpus(lines, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "train/text").mkdir(parents=True)
    (folder / "train/text/a.txt").write_text("\n".join(lines), "utf-8")
    for task, rate in (("spelling", 0), ("grammar", 0.03)):
        passages = ErrorGenerator(typo_rate=0.05, grammar_rate=rate).corrupt(lines[:20])
        write_passages(folder / f"dev/{task}/made.jsonl", passages)
    return folder


@pytest.fixture
def train(command, corpus, tiny_folder, tmp_path):
    """Runs stages into `tmp_path / output`. By default, each is a few steps of the tiny model."""
    usual = {"sources": ["made"], "positions": 1500, "batch_positions": 256, "learn_rate": 0.003}
    usual["start"] = str(tiny_folder)

    def run(output, *options, status=0, run=None, **stages):
        sections = {"run": {"corpus": str(corpus)} | (run or {}), "stages": {}}
        sections |= {f"stages.{name}": usual | own for name, own in stages.items()}
        sections["made"] = {"text": {"share": 1, "noise": {"typo_rate": 0.05}}}
        sections["absent"] = {"mine": {"share": 1, "files": ["mine.txt"]}}
        config = tmp_path / "run.cfg"
        config.write_text(
            "".join(
                f"[{name}]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in settings.items())
                for name, settings in sections.items()
            )
        )
        return command("train", config, tmp_path / output, *options, status=status)

    return run
