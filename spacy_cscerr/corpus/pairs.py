"""Published corpora of wrong and right sentences. The passages have a correction but no errors."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from ..types import Passage
from .skipped import Skipped, SkippedRow
from .source import numbered_lines, read_source


def parse_lines(
    path: Path, lines: Iterable[tuple[int, str]], parse: Callable[[str], Passage], skipped: Skipped
) -> Iterator[Passage]:
    """`parse` each numbered line, skipping those for which it raises ValueError."""
    for number, line in lines:
        try:
            passage = parse(line)
        except json.JSONDecodeError as problem:
            skipped.append(SkippedRow(path, number, f"not a line of JSON: {problem.msg}"))
        except ValueError as problem:
            skipped.append(SkippedRow(path, number, str(problem)))
        else:
            yield replace(passage, id=passage.id or f"{path.stem}-{number}")


def pair_from_fields(fields: list[str]) -> Passage:
    if (n_tabs := len(fields) - 1) != 1:
        raise ValueError(f"{n_tabs} tabs; expected the wrong text, one tab and the right text")
    if not all(fields):
        raise ValueError("one of the two texts is empty")
    return Passage(fields[0], correction=fields[1])


def pair_from_json(row: Any) -> Passage:
    match row:
        case {"source": str(source), "target": str(target)} if source and target:
            return Passage(source, correction=target)
    raise ValueError('expected an object with the texts "source" and "target"')


def _read(path: Path, parse: Callable[[str], Passage], skipped: Skipped) -> Iterator[Passage]:
    return parse_lines(path, numbered_lines(read_source(path)), parse, skipped)


def read_json_pairs(path: Path, skipped: Skipped) -> Iterator[Passage]:
    return _read(path, lambda line: pair_from_json(json.loads(line)), skipped)


def read_tab_pairs(path: Path, skipped: Skipped) -> Iterator[Passage]:
    return _read(path, lambda line: pair_from_fields(line.split("\t")), skipped)


def read_ecspell(path: Path, skipped: Skipped) -> Iterator[Passage]:
    """Lines of `error count<TAB>source<TAB>target`."""

    def parse(line: str) -> Passage:
        pair = pair_from_fields(line.split("\t")[1:])
        if len(pair.text) != len(pair.correction or ""):
            raise ValueError("the two texts differ in length")
        return pair

    return _read(path, parse, skipped)


def read_yaclc(path: Path, skipped: Skipped) -> Iterator[Passage]:
    """Lines of `id<TAB>source<TAB>reference...`; the reference nearest to the source is kept."""

    def parse(line: str) -> Passage:
        match line.rstrip().split("\t"):
            case [_, source, *references] if references:
                nearest = min(references, key=lambda text: Levenshtein.distance(source, text))
                return pair_from_fields([source, nearest])
        raise ValueError("expected an id, a source and references, with tabs between them")

    return _read(path, parse, skipped)


def read_edited(path: Path) -> Iterator[Passage]:
    """A JSON list of published sentences, each its own correction."""
    for number, row in enumerate(json.loads(read_source(path))):
        yield Passage(row["original_text"], correction=row["original_text"], id=str(number))
