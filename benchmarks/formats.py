"""Time the reading of each format, without the models, on a text and on ten times as much.

    python benchmarks/formats.py PASSAGES.txt

The file has a passage on each line. LibreOffice makes the ODT and PDF files, so the script also
tells how many of the sentences come back whole from a PDF with running heads and page numbers.
"""

import json
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt

from spacy_cscerr.documents.finding import find_documents

USUAL_CHARACTERS = 10_000
N_RUNS = 3


def each(template: str) -> Callable[[list[str]], str]:
    return lambda passages: "".join(template.replace("@", passage) for passage in passages)


def notebook(passages: list[str]) -> str:
    code = {"cell_type": "code", "source": ["print(1)\n"], "outputs": [{"text": ["1\n"] * 10}]}
    cells = [c for text in passages for c in ({"cell_type": "markdown", "source": [text]}, code)]
    return json.dumps({"cells": cells}, ensure_ascii=False, indent=1)


WRITERS = {
    "md": each("## 标题\n\n@ **注意** `code`\n\n"),
    "mdx": each('<Note kind="a" items={[1, 2]}>\n\n@ {count}\n\n</Note>\n\n'),
    "html": each('<h2>标题</h2>\n<p class="a">@ <b>注意</b> <code>code</code></p>\n'),
    "rst": each("标题\n====\n\n@ **注意** ``code``\n\n.. note:: 注意\n\n"),
    "po": each('#: main.c:1\nmsgid "A message %s"\nmsgstr ""\n"@ %s"\n\n'),
    "ipynb": notebook,
}


def write_word(path: Path, passages: list[str], n_columns: int = 1) -> None:
    word = docx.Document()
    for passage in passages:
        word.add_paragraph(passage).paragraph_format.first_line_indent = Pt(22)
    [section] = word.sections
    section.header.paragraphs[0].text = "作文选编"
    section.footer.paragraphs[0]._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    section._sectPr.find(qn("w:cols")).set(qn("w:num"), str(n_columns))
    word.save(str(path))


def convert(path: Path, suffix: str) -> Path:
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    options = "--headless", "--convert-to", suffix, "--outdir", path.parent
    subprocess.run(["soffice", profile, *options, path], check=True, capture_output=True)
    return path.with_suffix(f".{suffix}")


def read(path: Path) -> tuple[float, str]:
    """The least process time, which leaves out the imports, and the text."""
    times = []
    for _ in range(N_RUNS):
        start = time.process_time()
        [section] = find_documents([path]).documents[0].sections()
        times.append(time.process_time() - start)
    return min(times), section.text


def main(source: Path, folder: Path) -> None:
    lines = source.read_text("utf-8").splitlines()
    passages, n_characters = [], 0
    for line in lines:
        if n_characters < USUAL_CHARACTERS and line.endswith("。") and not set(line) & set('"\\<{'):
            passages.append(line)
            n_characters += len(line)
    print(f"{len(passages)} passages, {n_characters:,} characters; ms for once and ten times")
    for name, own in {"usual": passages, "large": passages * 10}.items():
        for suffix, write in WRITERS.items():
            (folder / f"{name}.{suffix}").write_text(write(own), "utf-8")
        write_word(folder / f"{name}.docx", own)
        for suffix in ("odt", "pdf"):
            convert(folder / f"{name}.docx", suffix)
    for suffix in (*WRITERS, "docx", "odt", "pdf"):
        usual, large = (read(folder / f"{name}.{suffix}")[0] for name in ("usual", "large"))
        print(f"{suffix:6}{1000 * usual:8.0f}{1000 * large:8.0f}")
    for n_columns in (1, 2):
        write_word(folder / "columns.docx", passages, n_columns)
        text = re.sub(r"[^\S\n]", "", read(convert(folder / "columns.docx", "pdf"))[1])
        sentences = [s for p in passages for s in re.findall(r"[^。]+。", re.sub(r"\s", "", p))]
        n_whole = sum(sentence in text for sentence in sentences)
        n_heads = text.count("作文选编") + len(re.findall(r"(?m)^\d+$", text))
        print(
            f"PDF, {n_columns} column(s): {n_whole} of {len(sentences)} whole, {n_heads} heads left"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
