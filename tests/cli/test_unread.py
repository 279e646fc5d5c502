import json
from collections import Counter
from pathlib import Path

import pytest

from spacy_cscerr.documents.document import Section
from spacy_cscerr.documents.text import TextDocument
from spacy_cscerr.proofreading.tally import Tally

RECORD = {"id": "C:\\u4e2d 😀", "text": "他己经走了。"}


def test_a_folders_other_documents_are_named_and_it_still_passes(check, write):
    quiet = "logo.png", "build.py", "package.json", "drafts/x.pdf", ".y.doc", "a.txt"
    for name in (*quiet, "b.DOC", "c.tex", "d.jsonl.gz", "f.pages/Index.zip"):
        write(f"w/{name}", "{}")
    write("w/e.json", json.dumps(RECORD))
    result = check("w", "--exclude", "drafts", "--ignore", write("w/names.csv", "张三"))
    assert result.exit_code == 0
    assert result.stderr.splitlines() == [
        "Not read: w/b.DOC (save as docx), w/c.tex, w/d.jsonl.gz, w/e.json, "
        "w/f.pages (save as docx)",
        "No errors in 1 file; 5 not read.",
    ]


def test_scans_and_documents_without_an_extension_are_named(check, write):
    for name in ("a.txt", "3.张三", "作文", "Makefile"):
        write(f"w/{name}", "他已经走了。")
    write("w/b", "%PDF")
    write("w/李四.JPG", b"\xff\xd8")
    write("w/run", "#!/bin/sh\n# 启动服务")
    assert check("w").stderr.splitlines()[0] == "Not read: w/3.张三, w/b, w/作文, w/李四.JPG"


def test_front_matter_is_named_if_it_holds_prose_but_illustrations_are_not(check, write):
    write("w/a.md", "---\nnote: 请先安装，再使用\n---\n好\n")
    write("w/b.md", "---\nlayout: post\ntitle: 请先安装，再使用\ntags: [安装]\n---\n好\n")
    write("w/figure.png", b"\x89PNG")
    assert check("w").stderr.splitlines()[0] == "Not read: front matter in w/a.md"


def test_a_folder_with_nothing_readable_is_trouble(check, write):
    result = check(write("w/a.ofd", "PK").parent)
    assert result.exit_code == 2 and "Not read: w/a.ofd" in result.stderr


def test_the_line_stays_short():
    tally = Tally([f"{'long/' * 30}{i}.pdf" for i in range(1000)] + ["z.odt"])
    for i in range(1000):
        section = Section(TextDocument(Path(f"{i}.docx")), "", [], 0, unread=["headers", "notes"])
        section.n_unchecked = Counter(Japanese=2, Cantonese=i == 0)
        tally.add(section)
    assert len(tally.unread_line) < 250
    assert "1.pdf and 999 more (.pdf .odt); headers, notes in 0.docx, " in tally.unread_line
    assert str(tally).endswith("; 2,000 Japanese sentences, 1 Cantonese sentence not checked.")


@pytest.mark.parametrize("name", ["a.json", "a.txt", "-"])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORD),
        f"// zh\n{json.dumps(RECORD)}",
        f"{json.dumps(RECORD)}\n" * 2,
        json.dumps([RECORD], indent=2),
    ],
)
def test_escaped_json_is_read(found, write, name, text):
    errors = found(write(name, text), input=text)
    assert [error["text"] for error in errors] == ["己经"] * text.count("text")
    for error in errors:
        assert text.split("\n")[error["line"] - 1][error["column"] - 1 :].startswith("\\u5df1")


def test_escaped_json_stays_escaped(check, write):
    path = write("a.json", json.dumps([RECORD] * 2, indent=2))
    check(path, "--fix", "--type", "text")
    assert path.read_text() == json.dumps([RECORD | {"text": "他已经走了。"}] * 2, indent=2)


def test_escapes_in_other_text_are_named(check, write):
    result = check(write("zh.properties", f"done={json.dumps(RECORD['text'])}"))
    assert "Not read: \\u escapes in zh.properties" in result.stderr
