import hashlib
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
import srsly
from spacy.cli._util import parse_config_overrides
from typer.main import get_command
from weasel.util import load_project_config

from spacy_cscerr.cli.arguments import unquoted
from spacy_cscerr.cli.main import app
from spacy_cscerr.pipeline.loading import SIZES

ROOT = Path(__file__).parents[1]


def test_assets_train_and_package_on_a_tiny_sample(
    sample_project, run_python, write, lines, tiny, tiny_folder
):
    project = srsly.read_yaml(ROOT / "project.yml")
    # Calibration needs dev sets with a few dozen errors of each kind that the model mends.
    write("assets/corpora/edited/sentences.json", json.dumps([{"original_text": lines[0]}] * 20))
    typo = {"source": "老师己经去医院检查身体。", "target": "老师已经去医院检查身体。"}
    write("assets/corpora/cscd_ns/dev.jsonl", f"{json.dumps(typo)}\n" * 40)
    ids = range(150)
    write(
        "assets/corpora/cged17/test_input.txt",
        "".join(f"(sid={i})\t经理经常给家里人写写信。\n" for i in ids),
    )
    write("assets/corpora/cged17/test_truth.txt", "".join(f"{i}, 9, 9, R\n" for i in ids))
    mirror = sample_project / "a mirror"
    for asset in project["assets"]:
        source = Path(asset["url"].replace("${vars.mirror}", str(mirror)))
        source.parent.mkdir(parents=True, exist_ok=True)
        (sample_project / asset["dest"]).rename(source)
        asset["checksum"] = hashlib.md5(source.read_bytes()).hexdigest()
    srsly.write_yaml(sample_project / "project.yml", project)
    shutil.copytree(ROOT / "configs", sample_project / "configs")
    write("my text/notes.txt", "图书馆周末照常开放。\n请把借阅的书按时归还。\n")

    command = "-m", "spacy", "project"
    run_python(*command, "assets", ".", "--vars.mirror", mirror)
    sizes = tiny.config["components"]["spelling_detector"]["model"]
    quick = " ".join(f"--components.spelling_detector.model.{k} {sizes[k]}" for k in SIZES)
    settings = "--vars.text", "my text", "--vars.build", "none", "--vars.steps", 2
    settings += "--vars.encoder", tiny_folder
    log = run_python(
        *command, "run", "train", ".", *settings, timeout=240, SPACY_CONFIG_OVERRIDES=quick
    )
    assert "overlap a dev or test set" in log
    scores = json.loads((sample_project / "metrics/test.json").read_text())
    assert {"spelling/sighan15", "grammar/cged18"} <= scores.keys()

    run_python(*command, "run", "package", ".", *settings)
    package = sample_project / "packages/zh_cscerr-0.1.0"
    assert "spacy-cscerr" in (package / "meta.json").read_text().replace("_", "-")
    install = "--no-deps", "--no-index", "--no-build-isolation", "--target", "site"
    run_python("-m", "pip", "install", *install, package)
    use = f"import spacy; print(ascii(spacy.load('zh_cscerr')({typo['source']!a})._.corrected))"
    assert run_python("-c", use, PYTHONPATH="site").strip() == ascii(typo["target"])


def test_every_step_names_a_command_that_exists():
    project = srsly.read_yaml(ROOT / "project.yml")
    steps = {command["name"]: command["script"] for command in project["commands"]}
    assert all(step in steps for workflow in project["workflows"].values() for step in workflow)
    called = set(re.findall(r"-m spacy_cscerr ([\w-]+)", str(steps)))
    assert "convert" in called and called <= get_command(app).commands.keys()


@pytest.mark.parametrize("value", ["", "D:/李 老师/Wang's text"])
def test_every_step_gets_the_same_arguments_on_windows(tmp_path, value):
    shutil.copy(ROOT / "project.yml", tmp_path)
    names = "text", "pairs", "encoder", "bert", "my_text", "my_pairs"
    project = load_project_config(tmp_path, overrides={f"vars.{name}": value for name in names})
    for line in (line for command in project["commands"] for line in command["script"]):
        unix, windows = shlex.split(line), shlex.split(line, posix=False)  # as Weasel splits it
        if unix[2] == "spacy_cscerr":
            assert list(map(unquoted, windows)) == unix
        elif windows != unix:
            assert windows[:-2] == unix[:-2]
            assert parse_config_overrides(windows[-2:]) == {"paths.encoder": value}
