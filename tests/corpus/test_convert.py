import json
import lzma

import pytest
from typer.testing import CliRunner

from spacy_cscerr.cli.main import app
from spacy_cscerr.corpus.jsonl import read_passages


@pytest.fixture
def run(sample_project, monkeypatch):
    monkeypatch.chdir(sample_project)
    return lambda *options: CliRunner().invoke(
        app, ["convert", "assets/corpora", "corpus", *options]
    )


@pytest.fixture
def output(sample_project):
    return sample_project / "corpus"


def texts(path):
    return [passage.text for passage in read_passages(path)]


def test_leaks_are_removed_across_tasks(run, output):
    result = run("--text", "", "--pairs", "")
    assert result.exit_code == 0, result.output
    assert texts(output / "train/spelling/sighan.jsonl") == ["弟弟每天自己洗衣福。"]
    assert texts(output / "train/grammar/hsk.jsonl") == ["妹妹是很聪明。"]
    assert texts(output / "train/spelling/native.jsonl") == ["请按时交做业。"]
    assert len(texts(output / "train/grammar/native.jsonl")) == 2
    assert texts(output / "dev/grammar/native.jsonl") == ["第一行留作开法集。"]
    assert texts(output / "test/grammar/cged18.jsonl") == ["他高兴。"]
    trained, held_out = (texts(output / f"{s}/grammar/tocfl.jsonl") for s in ("train", "dev"))
    assert len(trained) == len(held_out) == 1 and trained != held_out

    report = json.loads((output / "report.json").read_text("utf-8"))
    assert report["train"]["grammar/hsk"]["passages_overlapping"] == 1
    assert ["cctc.jsonl:4: " in row for row in report["skipped"]] == [True]
    assert "Skipped 1 bad row" in result.output and "passages overlap" in result.output


def test_text_and_pairs_do_not_outlive_their_run(run, output, write):
    write("text/news.txt.xz", lzma.compress("會議將在下週三上午舉行\n雨停了。\n".encode()))
    write("text/mine.txt", "今天的晚饭是妈妈做的。\r\n\r\n".encode("gbk"))
    write("text/SOURCES.tsv", "ignored")
    write("mine.tsv", "我门走吧\t我们走吧\n天气好\t天气很好\n坏行\n")
    result = run("--text", "text", "--pairs", "mine.tsv")
    assert "mine.tsv:3: " in result.output
    written = {path.name: path.read_text("utf-8") for path in (output / "train/text").iterdir()}
    assert written == {"news.txt": "雨停了。\n", "mine.txt": "今天的晚饭是妈妈做的。\n"}
    assert texts(output / "train/spelling/user.jsonl") == ["我门走吧"]
    assert texts(output / "train/grammar/user.jsonl") == ["我门走吧", "天气好"]

    assert run().exit_code == 0
    assert not (output / "train/text").exists() and not list(output.rglob("user.jsonl"))


def test_a_failed_run_keeps_the_earlier_output(run, output, write):
    run()
    before = sorted(output.rglob("*"))
    write("text/news.txt.xz", b"not compressed")
    result = run("--text", "text")
    assert result.exit_code == 2 and "news.txt.xz" in result.output
    assert sorted(output.rglob("*")) == before


def test_changed_and_missing_assets_are_named(run, output, sample_project, write):
    write("assets/corpora/tocfl/a2.sgml", "changed")
    (sample_project / "assets/corpora/yaclc/dev.txt").unlink()
    result = run()
    assert result.exit_code == 2 and not output.exists()
    assert "a2.sgml has the md5" in result.output and "dev.txt is missing" in result.output


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--text", "nowhere"], "nowhere is not a folder"),
        (["--text", "assets"], "holds no .txt"),
        (["--text", "corpus/train/text"], "gets replaced"),
        (["--pairs", "nothing.tsv"], "nothing.tsv"),
        (["--project", "assets/corpora/flacgec/dev.json"], "expected `assets`"),
    ],
)
def test_bad_options(run, options, message):
    result = run(*options)
    assert result.exit_code == 2 and message in result.output


def test_a_folder_of_other_files_is_left_alone(run, write):
    notes = write("corpus/test/notes.txt", "mine")
    result = run()
    assert result.exit_code == 2 and "not from a conversion" in result.output
    assert notes.exists()
