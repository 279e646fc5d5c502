import json
from pathlib import Path
from random import Random

import pytest
import spacy
from spacy.cli.train import train

from spacy_cscerr import InputError
from spacy_cscerr.cli.prepare_text import prepare_text
from spacy_cscerr.corpus.field import sample_lines
from spacy_cscerr.corpus.jsonl import read_passages, write_passages
from spacy_cscerr.pipeline.loading import SIZES
from spacy_cscerr.runtime.folders import NGRAMS
from spacy_cscerr.types import Passage

CONFIGS = Path(__file__).parents[2] / "configs"
TERMS = ["高血压", "糖尿病", "头痛", "咳嗽", "贫血", "胃炎", "湿疹", "哮喘", "失眠", "骨折"]
LINES = [f"{first}和{second}怎么治" for first in TERMS for second in TERMS if first != second]
SCORED = "医生说这种药物每天只能服用一次。"
GENERAL = "我们明天一起去公园散步。"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("adapt")
    (root / "text").mkdir()
    (root / "text" / "field.txt").write_text("\n".join([*LINES * 2, SCORED]), "utf-16")
    wrong = SCORED.replace("服用", "福用")
    (root / "pairs.tsv").write_text(f"{wrong}\t{SCORED}\n我喜欢中国菜\t我喜欢吃中国菜\n", "utf-8")
    write_passages(root / "general/train/spelling/sighan.jsonl", map(Passage, [GENERAL, SCORED]))
    write_passages(root / "general/dev/spelling/news.jsonl", [Passage("会议在北京举行。")])
    prepare_text(root / "text", root / "corpus", str(root / "general"), [str(root / "pairs.tsv")])
    return root


def test_nothing_that_is_scored_is_trained_on(root):
    trained = (root / "corpus/train/field.txt").read_text("utf-8").split()
    held_out = list(read_passages(root / "corpus/dev/spelling/held_out.jsonl"))
    held_out_lines = {passage.correction for passage in held_out}
    assert any(passage.errors for passage in held_out)
    assert held_out_lines.isdisjoint(trained) and SCORED not in trained
    assert sorted({*trained, *held_out_lines} - {SCORED}) == sorted(LINES)
    general = read_passages(root / "corpus/train/spelling/sighan.jsonl")
    assert [passage.text for passage in general] == [GENERAL]


def test_pairs_are_labelled_for_each_task(root):
    for task, expected in (("spelling", ["spelling"]), ("grammar", ["S", "M"])):
        passages = read_passages(root / f"corpus/dev/{task}/pairs.jsonl")
        assert [error.label for passage in passages for error in passage.errors] == expected


def test_a_sample_is_the_same_in_any_order():
    shuffled = Random(0).sample(LINES * 2, 2 * len(LINES))
    assert sample_lines(shuffled, 7) == sample_lines(LINES, len(LINES))[:7]


def test_an_adapted_pipeline_is_scored_beside_its_start(command, root, tiny, tiny_folder):
    sizes = tiny.config["components"]["spelling_detector"]["model"]
    overrides = {
        "paths.corpus": str(root / "corpus"),
        "paths.encoder": str(tiny_folder),
        "training.max_steps": 3,
        "training.batcher.size": 128,
        **{f"components.spelling_detector.model.{name}": sizes[name] for name in SIZES},
    }
    train(CONFIGS / "train.cfg", root / "tuned", overrides=overrides)
    field = "--text", root / "corpus/train/field.txt"
    command("assemble", root / "model", root / "tuned/model-last", *field)
    options = "--before", tiny_folder, "--output", root / "scores.json"
    command("compare", root / "corpus/dev", root / "model", *options)
    scores = json.loads((root / "scores.json").read_text())
    assert {"spelling/held_out", "spelling/news", "grammar/pairs"} <= scores.keys()
    assert all(own.keys() == {"before", "after"} for own in scores.values())
    start, adapted = (
        nlp.get_pipe("grammar_diagnoser").checker.get_weights()
        for nlp in (tiny, spacy.load(root / "model"))
    )
    assert adapted.meta == start.meta
    assert all(
        adapted.arrays[n].tobytes() != start.arrays[n].tobytes() for n in (NGRAMS, "tag.2.bias")
    )


def test_missing_general_data_gives_a_warning(root, tmp_path, capsys):
    for _ in range(2):  # the second run replaces the first
        prepare_text(root / "text", tmp_path / "corpus" / "adapt", str(tmp_path / "corpus"))
        assert "holds no training data" in capsys.readouterr().err


def test_unusable_text_and_foreign_folders_are_refused(root, tmp_path):
    (tmp_path / "short.txt").write_text(f"{GENERAL}\n" * 50, "utf-8")
    with pytest.raises(InputError, match="1 different lines"):
        prepare_text(tmp_path / "short.txt", tmp_path / "corpus")
    with pytest.raises(InputError, match="not from `prepare-text`"):
        prepare_text(root / "text", tmp_path)
    with pytest.raises(InputError, match="gets replaced"):
        prepare_text(root / "corpus" / "train", root / "corpus")
