"""Measure the rules.

python benchmarks/rules.py sentences      # the score on rule_sentences.tsv
python benchmarks/rules.py speed FOLDER   # FOLDER has .txt files of correct text, a passage a line
python benchmarks/rules.py hits FOLDER    # each rule's count, and a sample of its hits to read
"""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import typer

from spacy_cscerr.rules.catalog import built_in_rules
from spacy_cscerr.rules.rule_set import RuleSet

N_CHARACTERS = 10_000_000
app = typer.Typer()


def documents(folder: Path, part: int) -> Iterator[str]:
    """An equal share of each file, in runs of neighbouring passages. Parts don't overlap."""
    files = sorted(folder.glob("*.txt"))
    share = N_CHARACTERS // len(files)
    for path in files:
        with path.open(encoding="utf-8") as file:
            file.read(part * share)
            if part:
                file.readline()
            if text := (file.read(share) + file.readline()).strip():
                yield text.replace("\n", "\n\n")


@app.command()
def sentences() -> None:
    rules, right, total = RuleSet(), Counter[str](), Counter[str]()
    for line in Path(__file__).with_name("rule_sentences.tsv").read_text("utf-8").splitlines()[1:]:
        group, marked = line.replace("\\n", "\n").split("\t")
        found = rules.find(marked.replace("⟦", "").replace("⟧", ""))
        start, end = marked.find("⟦"), marked.find("⟧") - 1
        is_found = any(error.start_char < end and start < error.end_char for error in found)
        is_right = not found if group == "correct" else is_found
        total[group] += 1
        right[group] += is_right
        if not is_right:
            print("wrong:", repr(marked), [error.rule for error in found])
    for group, n in total.items():
        print(f"{group}: {right[group]} of {n}")


@app.command()
def speed(folder: Path) -> None:
    rules, texts = RuleSet(), list(documents(folder, 0))
    rules.find(texts[0])
    passages = [passage for text in texts for passage in text.split("\n\n")]
    for name, own in (("documents", texts), ("passages", passages)):
        start = time.process_time()
        for text in own:
            rules.find(text)
        rate = sum(map(len, own)) / (time.process_time() - start)
        print(f"{len(own):,} {name}: {rate:,.0f} characters a second of CPU time")


@app.command()
def hits(
    folder: Path, first: int = 1, last: int = 8, sample: int = 20, only: str = "", context: int = 14
) -> None:
    """The rules were narrowed on part 0, so the later parts are fresh."""
    ids = only.split(",") if only else [rule.id for rule in built_in_rules() if rule.default]
    rules = RuleSet([rule.id for rule in built_in_rules() if rule.id not in ids], ids)
    found, n_characters = defaultdict(list), 0
    for text in (text for part in range(first, last + 1) for text in documents(folder, part)):
        n_characters += len(text)
        for error in rules.find(text):
            start, end = error.start_char, error.end_char
            reach = context * (2 if error.label == "sentence" or "pair" in error.rule else 1)
            before, after = text[max(0, start - reach) : start], text[end : end + reach]
            shown = f"{before}⟦{text[start:end]}⟧{after}".replace("\n\n", "¶")
            found[error.rule].append(shown)
    print(f"{n_characters:,} characters")
    for rule in ids:
        print(f"## {rule}: {len(found[rule])}")
        for shown in random.Random(0).sample(found[rule], min(sample, len(found[rule]))):
            print(shown)


if __name__ == "__main__":
    app()
