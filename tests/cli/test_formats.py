"""The text formats and .gitignore, through the command."""

import json
import shutil
import subprocess

import pytest

NOTEBOOK = {"cells": [{"cell_type": "markdown", "source": ['"他己\n', "经走了。"]}]}
FILES = {
    "a.html": "<p>他己<b>经</b>走了。<code>己经</code>",
    "a.mdx": '---\ntitle: 他己经走了\n---\n{"己经"}',
    "a.rst": "他己\n经走了。 ``己经``\n",
    "a.po": 'msgid "a"\nmsgstr "他己"\n"经走了。"\n',
    "a.ipynb": json.dumps(NOTEBOOK, indent=1, ensure_ascii=False),
    "escaped.ipynb": json.dumps(NOTEBOOK, indent=1),
}


def mended(source):
    return source.replace("他己", "他已").replace("\\u5df1", "\\u5df2")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030"])
@pytest.mark.parametrize("name", FILES)
def test_a_fix_changes_only_the_typo(check, write, name, encoding):
    source = FILES[name].replace("\n", "\r\n")
    path = write(name, source, encoding)
    assert "fixed 1 error" in check(path, "--fix", "--encoding", encoding).stderr
    assert path.read_bytes() == mended(source).encode(encoding)


@pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
def test_the_diff_of_a_folder_applies(check, write):
    paths = {name: write(f"docs/{name}", source) for name, source in FILES.items()}
    subprocess.run(["patch", "-p0"], input=check("docs", "--diff").stdout_bytes, check=True)
    for name, path in paths.items():
        assert path.read_text("utf-8") == mended(FILES[name])


def test_our_own_page_is_not_checked(check, write):
    check(write("w/a.txt", "他己经走了。"), "-o", "w/report.html")
    assert check("w").stderr == "1 error in 1 file.\n"


def test_folders_follow_gitignore(found, write):
    write("repo/.git/info/exclude", "mine.md")
    write("repo/.gitignore", "\ufeffbuild/\r\n/docs/a.md\r\n*.txt\r\n!\r\n草稿*\r\n")
    write("repo/docs/sub/.gitignore", "!kept.txt")
    write(".gitignore", "*.md")  # outside the repository
    kept = ["repo/docs/b.md", "repo/docs/sub/a.md", "repo/docs/sub/kept.txt"]
    ignored = ["a.md", "mine.md", "c.txt", "草稿.md", "build/d.md"]
    for name in [*kept, *(f"repo/docs/{name}" for name in ignored)]:
        write(name, "他己经走了。")
    for folder in ("repo", "repo/docs"):
        assert [error["path"] for error in found(folder)] == kept
    assert len(found("repo/docs/build", "repo/docs/a.md")) == 2
