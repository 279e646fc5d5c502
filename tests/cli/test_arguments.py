import os
import sys
from types import SimpleNamespace

import pytest
import typer.core

from spacy_cscerr.cli.main import app


@pytest.mark.parametrize("pattern", ["*.en.md", "'*.en.md'"])
def test_windows_expands_inputs_but_not_exclusions(check, write, monkeypatch, pattern):
    excluded = [write(f"{name}.en.md", "他己经走了。") for name in "ab"]
    named = [write(name, "他己经走了。") for name in ("c.txt", "d.md")]
    options = "--exclude", pattern, "--replacements", str(write("pairs.tsv", "己经\t已经"))
    monkeypatch.setattr(sys, "argv", ["spacy-cscerr", "check", "*.txt", "*.md", "--fix", *options])
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    with pytest.raises(SystemExit):
        app()
    assert ["己" in path.read_text("utf-8") for path in excluded + named] == [1, 1, 0, 0]


def test_brackets_are_not_wild(found, write):
    for name in ("a1.txt", "a[1].txt"):
        write(name, "己经")
    assert [error["path"] for error in found("a[1].*")] == ["a[1].txt"]


def test_quotes_come_off_unless_they_are_in_the_name(found, write):
    for name in ("my essay.txt", "'b'"):
        write(name, "己经")
    assert [e["path"] for e in found('"my essay.txt"', "'b'")] == ["my essay.txt", "'b'"]
