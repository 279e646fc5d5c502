"""The share of each kind of sentence in kinds.txt that comes out right.

    python benchmarks/kinds.py [PIPELINE] [--show]

A faulty sentence must be mended exactly in `doc._.corrected`; a correct one must raise nothing.
"""

import argparse
import re
from pathlib import Path

from spacy.language import Language

from spacy_cscerr.pipeline.loading import load_pipeline

MARK = re.compile(r"\[(.*?)>(.*?)\]")


def read_kinds() -> dict[str, list[str]]:
    _, *blocks = Path(__file__).with_suffix(".txt").read_text("utf-8").split("\n= ")
    return {kind: lines for kind, *lines in map(str.splitlines, blocks)}


def report(nlp: Language, show: bool) -> None:
    n_right = n_all = 0
    for kind, lines in read_kinds().items():
        wrong = []
        for line in lines:
            doc = nlp(MARK.sub(r"\1", line))
            errors = doc._.spelling_errors + doc._.grammar_errors
            if doc._.corrected != MARK.sub(r"\2", line) or (errors and doc.text == line):
                found = (
                    f"{e.label} {doc.text[e.start_char : e.end_char]}>{''.join(e.suggestions[:1])} "
                    f"{e.score:.2f}{'!' * e.confident}"
                    for e in errors
                )
                wrong.append(f"    {line}  {', '.join(found)}")
        print(f"{kind}: {len(lines) - len(wrong)} of {len(lines)}", *wrong * show, sep="\n")
        n_right, n_all = n_right + len(lines) - len(wrong), n_all + len(lines)
    print(f"All: {n_right} of {n_all}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", nargs="?", help="a trained one; else the bundled weights")
    parser.add_argument("--show", action="store_true", help="list the sentences that go wrong")
    args = parser.parse_args()
    report(load_pipeline(args.pipeline), args.show)
