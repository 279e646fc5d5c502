import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_cscerr.cli.main import app

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *(ROOT / "docs").glob("*.md"),
    ROOT / "spacy_cscerr/weights/MODEL_CARD.md",
]


@pytest.mark.parametrize("page", ["README.md", "docs/components.md"])
def test_python_examples_print_what_they_show(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL))
    exec(code, {})
    shown = re.findall(r"^# > (.*)$", code, re.MULTILINE)
    assert shown and capsys.readouterr().out.splitlines() == shown


def test_the_first_command_prints_what_the_readme_shows(monkeypatch):
    monkeypatch.chdir(ROOT)
    output = CliRunner().invoke(app, ["check", "examples/essay.txt"]).output
    shown = re.findall(r"^(examples/essay.txt:.*) \(", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert len(shown) > 1 and all(line in output for line in shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
