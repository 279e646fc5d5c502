"""`--review`: go through the findings in the terminal, each kind once."""

import sys
import unicodedata
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import TextIO

from ..documents.document import Document, Section
from ..documents.fixing import find_splices, fix_file, require_fixable
from ..errors import InputError
from ..messages import translated
from ..project.baseline import Baseline, Entry
from ..project.excerpts import Excerpt, Excerpts
from ..project.ignore_list import add_ignored
from ..reports.report import Report
from ..reports.streams import say
from ..reports.terminal import TerminalReport
from ..reports.wording import one_line
from ..text.edits import choose_edits
from ..types import RULE_LABELS, TextError
from .sieve import Sieve
from .tally import Tally, count

SKIP, IGNORE, WORD, QUIT = "s", "i", "w", "q"
MAX_SHOWN = 3  # of a finding's places


@dataclass
class _Finding:
    """
    Attributes:
        suggestions: Those that can be written into its file.
        is_referred_to: Whether links or code may name its text.
        answer: A letter, or a suggestion's number.
    """

    section: Section
    error: TextError
    excerpt: Excerpt
    term: str
    suggestions: list[str]
    is_referred_to: bool
    answer: str = SKIP

    @property
    def kind(self) -> Hashable:
        """Repeats share it: the same advice on the same word, or from a rule on the same marks."""
        is_by_rule = self.error.label in RULE_LABELS
        words = (self.excerpt.text, self.term) if is_by_rule else self.term or self.excerpt
        return self.error.rule, words, self.excerpt.text, *self.suggestions, self.is_referred_to


class Review(Report):
    """Gathers the findings as a report would; `conduct` then asks about them."""

    def __init__(self, output: TextIO, lang: str, sieve: Sieve) -> None:
        super().__init__(output, lang)
        self._sieve, self._findings = sieve, list[_Finding]()

    def add(self, section: Section) -> str | None:
        if not section.errors:
            return None
        excerpts, obstacle = Excerpts(section), _why_not_fixable(section.document)
        for error in section.errors:
            prose, excerpt = excerpts.prose_at(error), excerpts.of(error)
            suggestions = [] if obstacle else excerpts.writable_suggestions(error)
            term = excerpt.term(error)
            is_referred_to = prose.is_read_only or error.start_char in prose.read_only_offsets
            self._findings.append(
                _Finding(section, error, excerpt, term, suggestions, is_referred_to)
            )
        return obstacle and f"can't be corrected here: {obstacle}"

    def conduct(self, tally: Tally) -> None:
        """What has been decided is saved however the review ends."""
        kinds: dict[Hashable, list[_Finding]] = {}
        for finding in self._findings:
            kinds.setdefault(finding.kind, []).append(finding)
        ignored = set[str]()
        try:
            for number, repeats in enumerate(kinds.values(), 1):
                term = repeats[0].term
                answer = WORD if term in ignored else self._ask(repeats, f"{number}/{len(kinds)}")
                if answer == QUIT:
                    break
                if answer == WORD:
                    ignored.add(term)
                for finding in repeats:
                    finding.answer = answer
        finally:
            self._save(tally)

    def _ask(self, repeats: list[_Finding], progress: str) -> str:
        first = repeats[0]
        places = ", " + translated(f"in {len(repeats):,} places") if len(repeats) > 1 else ""
        print(f"\n[{progress}]{places}", file=self.output)
        for finding in repeats[:MAX_SHOWN]:
            TerminalReport(self.output, self.lang).show(finding.section, finding.error)
        if first.is_referred_to and first.suggestions:
            print(translated("Links or code may refer to this text."), file=self.output)
        choices = {
            str(i): f"“{one_line(new)}”" if new else "delete"
            for i, new in enumerate(first.suggestions, 1)
        } | {SKIP: "skip", IGNORE: "ignore here for good"}
        if first.term:
            choices[WORD] = f"ignore “{first.term}” everywhere"
        choices[QUIT] = "save and quit"
        prompt = "  ".join(f"[{key}] {translated(meaning)}" for key, meaning in choices.items())
        while True:
            print(f"{prompt} > ", end="", file=self.output, flush=True)
            line = sys.stdin.readline()
            answer = unicodedata.normalize("NFKC", line).strip().lower() if line else QUIT
            if (answer := {"": SKIP, "y": "1", "n": SKIP}.get(answer, answer)) in choices:
                return answer

    def _save(self, tally: Tally) -> None:
        projects = self._sieve.projects
        terms: dict[Path, list[_Finding]] = {}
        known: dict[Path, list[_Finding]] = {}
        accepted: dict[Document, list[_Finding]] = {}
        for finding in self._findings:
            path = finding.section.document.path
            if finding.answer == WORD:
                terms.setdefault(projects.project_for(path).path, []).append(finding)
            elif finding.answer == IGNORE:
                known.setdefault(projects.baseline_for(path).path, []).append(finding)
            elif finding.answer != SKIP:
                accepted.setdefault(finding.section.document, []).append(finding)
        settled: list[_Finding] = []
        for document, own in accepted.items():
            with _saving(document.name, tally):
                settled += (fixed := _fix(document, own))
                tally.n_fixed += len(fixed)
                say(f"{document.name}: fixed {count(len(fixed), 'error')}")
                if n_left := len(own) - len(fixed):
                    say(f"{document.name}: not fixed: {n_left} that overlap, or fit no encoding")
        for path, own in terms.items():
            with _saving(path, tally):
                add_ignored(path, added := dict.fromkeys(finding.term for finding in own))
                settled += own
                say(f"{path}: added {count(len(added), 'term')}")
        for path, own in known.items():
            with _saving(path, tally):
                Baseline(path).save(
                    (f.section.document.path, {Entry(f.error.rule, f.excerpt)}) for f in own
                )
                settled += own
                say(f"{path}: added {count(len(own), 'finding')}")
        tally.n_failing -= sum(self._sieve.fails(f.section.document, f.error) for f in settled)


@contextmanager
def _saving(name: object, tally: Tally) -> Iterator[None]:
    """One file that can't be written costs no other file's decisions."""
    try:
        yield
    except (InputError, OSError) as error:
        tally.n_problems += 1
        say(f"{name}: not saved: {getattr(error, 'strerror', None) or error}")


def _why_not_fixable(document: Document) -> str | None:
    if not document.reading:
        return "for a copy with comments, use --format docx"
    try:
        require_fixable(document)
    except InputError as error:
        return str(error)
    return None


def _fix(document: Document, accepted: list[_Finding]) -> list[_Finding]:
    """Gives those that were applied."""
    assert document.reading
    splices, applied, encoding = [], [], document.reading.encoding
    for _, run in groupby(accepted, lambda finding: id(finding.section)):
        findings = list(run)
        excerpts = Excerpts(findings[0].section)
        edits = {
            excerpts.with_bare_marks(replace(f.error, suggestions=[new], confident=True)): f
            for f in findings
            if (new := f.suggestions[int(f.answer) - 1])
            == new.encode(encoding, "replace").decode(encoding)
        }
        section = findings[0].section
        section.errors = choose_edits(edits)
        splices += find_splices(section)
        applied += [edits[edit] for edit in section.errors]
    fix_file(document, splices)
    return applied
