import hashlib
import json
import os
import subprocess
import sys
from itertools import product
from pathlib import Path
from zipfile import ZipFile

import pytest
import srsly
from typer.testing import CliRunner

from spacy_cscerr.cli.main import app
from spacy_cscerr.corpus.assets import read_checksums
from spacy_cscerr.detection import engine
from spacy_cscerr.pipeline.loading import load_pipeline
from spacy_cscerr.proofreading import finder
from spacy_cscerr.runtime.folders import write_folder

# Tests put other models in the bundled one's place, which the cache can't know.
os.environ["CSCERR_NO_CACHE"] = "1"
# The command speaks the locale's language, and LC_ALL comes before all else.
os.environ["LC_ALL"] = "C.UTF-8"

PROJECT = Path(__file__).parents[1] / "project.yml"
WHO = ["我们", "老师", "医生", "我的朋友", "这些学生", "他的父母", "经理", "那个孩子"]
WHEN = ["今天", "昨天下午", "每个星期", "经常", "已经", "明年春天"]
WHAT = [
    "在图书馆认真地看书",
    "去医院检查身体",
    "在办公室讨论复杂的问题",
    "坐火车到北京旅行",
    "参加学校的运动会",
    "给家里人写信",
]


@pytest.fixture(scope="session")
def real_assets(tmp_path_factory):
    """The corpora of the mirror, laid out as `spacy project assets` would."""
    if not (mirror := os.environ.get("CSCERR_MIRROR")):
        pytest.skip("CSCERR_MIRROR is not set")
    project = tmp_path_factory.mktemp("project")
    for asset in srsly.read_yaml(PROJECT)["assets"]:
        if asset["dest"].startswith("assets/corpora/"):
            dest = project / asset["dest"]
            dest.parent.mkdir(parents=True, exist_ok=True)
            dest.write_bytes(Path(asset["url"].replace("${vars.mirror}", mirror)).read_bytes())
    return project / "assets" / "corpora"


@pytest.fixture
def project_file():
    return PROJECT


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def spans():
    """A passage's errors as (start, end, label, *suggestions)."""
    return lambda p: [(e.start_char, e.end_char, e.label, *e.suggestions) for e in p.errors]


def cged_doc(id, text, correction, position, label):
    return (
        f'<DOC><TEXT id="{id}">{text}</TEXT><CORRECTION>{correction}</CORRECTION>'
        f'<ERROR start_off="{position}" end_off="{position}" type="{label}"></ERROR></DOC>\n'
    )


def json_pair(source, target):
    return json.dumps({"source": source, "target": target}) + "\n"


@pytest.fixture
def sample_project(tmp_path, write):
    """A project.yml with every corpus file; most are empty, and some leak across tasks."""
    files = dict.fromkeys(read_checksums(PROJECT), "") | {
        "flacgec/dev.json": "{}",
        "flacgec/test.json": "{}",
        "edited/sentences.json": '[{"original_text": "会议将在下周三上午举行。"}]',
        "sighan15/test_input.txt": "(pid=A-1)\t我們下個星期要去山上看日初。\n",
        "sighan15/test_truth.txt": "A-1, 13, 出\n",
        "sighan13/subtask2_input.txt": "(NID=1) 弟弟每天自己洗衣福。\n(NID=2) 他高興。\n",
        "sighan13/subtask2_truth.txt": "1, 9, 服\n2, 0\n",
        "cged18/test_input.txt": "1\t他高兴。\n",
        "cged18/test_truth.txt": "1,\t2,\t2,\tM,\t很\n",
        "cged18/train.sgml": cged_doc("1", "妹妹是很聪明。", "妹妹很聪明。", 3, "R")
        + cged_doc("2", "我们下个星期要去山上日出", "我们下个星期要去山上看日出", 11, "M"),
        "native/cctc.jsonl": json_pair("第一行留作开法集。", "第一行留作开发集。")
        + json_pair("请按时交做业。", "请按时交作业。")
        + json_pair("他在认真习学。", "他在认真学习。")
        + "{broken\n",
    }
    paths = {name: write(f"assets/corpora/{name}", content) for name, content in files.items()}
    with ZipFile(paths["cged16/train.zip"], "w") as archive:
        archive.writestr("CGED16_HSK_Train_All.txt", "")
        archive.writestr(
            "CGED16_TOCFL_Train_All.txt",
            cged_doc("A2-1-1", "這本書有趣。", "這本書很有趣。", 4, "M")
            + cged_doc("A2-2-1", "那家店是很遠。", "那家店很遠。", 4, "R"),
        )
    assets = [
        {"dest": f"assets/corpora/{name}", "checksum": hashlib.md5(path.read_bytes()).hexdigest()}
        for name, path in paths.items()
    ]
    write("project.yml", json.dumps({"assets": assets}))
    return tmp_path


@pytest.fixture(scope="session")
def both():
    """Both components with the bundled weights, for tests of accuracy. Tests mustn't change it."""
    return load_pipeline()


@pytest.fixture(scope="session")
def lines():
    """All the Chinese that the tiny model knows."""
    return ["".join(parts) + "。" for parts in product(WHO, WHEN, WHAT)]


@pytest.fixture(scope="session")
def tiny_path():
    """A calibrated pipeline. In the `lines`, it finds 己经, 我门, 问提, 动会 and 写写信."""
    return Path(__file__).parent / "stored/format3/pipeline"


@pytest.fixture
def load_tiny(tiny_path):
    """Loads that pipeline with settings for both components."""
    import spacy

    def load(**settings):
        names = "spelling_detector", "grammar_diagnoser"
        return spacy.load(tiny_path, config={"components": dict.fromkeys(names, settings)})

    return load


@pytest.fixture(scope="session")
def tiny(tiny_path):
    """Tests mustn't change it."""
    return load_pipeline(str(tiny_path))


@pytest.fixture(scope="session")
def tiny_folder(tiny, tmp_path_factory):
    """Its weights, as a network's folder."""
    folder = tmp_path_factory.mktemp("network")
    write_folder(folder, tiny.get_pipe("spelling_detector").checker.export())
    return folder


@pytest.fixture
def tiny_engine(tiny, monkeypatch):
    """Gives the API and the command the tiny model in place of the bundled one."""
    detector = tiny.get_pipe("spelling_detector").checker.detector
    monkeypatch.setattr(finder, "bundled_detector", lambda: detector)


@pytest.fixture
def passes(monkeypatch):
    """The text of each window that the engine goes on to read."""
    texts, read = [], engine._read

    def spy(detector, floors, windows):
        texts.extend(window.text for window in windows)
        return read(detector, floors, windows)

    monkeypatch.setattr(engine, "_read", spy)
    return texts


@pytest.fixture(scope="session")
def command():
    """Runs a command that must end with `status`, and gives what it prints."""

    def run(*arguments, status=0):
        result = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


@pytest.fixture
def run_python(tmp_path):
    """Run Python in a fresh process, outside the checkout, and give what it prints."""

    def run(*arguments, timeout=120, **environment):
        result = subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | environment,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run
