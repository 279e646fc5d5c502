"""What the page sends, read as the command would read it, and shown as one text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path, PurePath
from typing import Any

from ...documents.document import STANDARD_INPUT, Document, Section
from ...documents.file_types import NEEDS_CONVERTING, PICTURES
from ...documents.finding import find_documents
from ...documents.text import StringDocument, find_plain_prose
from ...errors import InputError
from ...project.excerpts import Excerpts
from ...text.edits import choose_edits
from ...types import RULE_LABELS, TextError
from ..limits import require_short_enough
from ..spans import Utf16, word_span
from ..words import MAX_WORD_LENGTH

_SUFFIX = re.compile(r"\.\w{1,10}", re.ASCII)
_OPTION_ADVICE = re.compile(r"[;,][^;,]* --\w.*")  # of no use without a command line


class Refusal(InputError):
    """`code` names the page's own wording of it."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(detail)
        self.code = code


class Upload(Document):
    """A document that has been read. Its sections, a line apart, make up `text`."""

    def __init__(self, original: Document, name: str) -> None:
        super().__init__(STANDARD_INPUT)
        self.original, self.name, original.name = original, name, name
        original.tells_unchecked = True
        self.parts, self._bad_records, n_characters = list[Section](), list[str](), 0
        for section in original.sections():
            if isinstance(section, InputError):
                self._bad_records.append(plain_message(section))
            else:
                self.parts.append(section)
                require_short_enough(n_characters := n_characters + len(section.text))
        self.text = "\n".join(section.text for section in self.parts)
        self.origins = [0, *accumulate(len(section.text) + 1 for section in self.parts)][:-1]

    @classmethod
    def typed(cls, data: bytes, name: str = "") -> Upload:
        return cls(StringDocument(data.decode(errors="replace"), find_plain_prose), name)

    @classmethod
    def of_file(cls, data: bytes, name: str, folder: Path) -> Upload:
        """The readers take paths, so it passes through `folder`, though not under its own name."""
        suffix = PurePath(name).suffix.lower()
        if suffix in PICTURES or suffix in NEEDS_CONVERTING:
            raise Refusal("picture" if suffix in PICTURES else "needsConverting")
        path = folder / f"upload{suffix if _SUFFIX.fullmatch(suffix) else ''}"
        path.write_bytes(data)
        [document] = find_documents([path]).documents
        try:
            upload = cls(document, name)
        except InputError as error:
            raise Refusal("unreadable", plain_message(error)) from error
        if not upload.text.strip():
            is_unread = any(section.unread for section in upload.parts)
            raise Refusal("unreadable" if is_unread else "noText")
        return upload

    def sections(self) -> Iterator[Section]:
        return iter(self.parts)

    def joined(self) -> Section:
        """Its records as one text, with their errors."""
        if not self.parts[0].record_line:
            return self.parts[0]
        errors = [
            replace(error, start_char=origin + error.start_char, end_char=origin + error.end_char)
            for origin, section in zip(self.origins, self.parts, strict=True)
            for error in section.errors
        ]
        return Section(self.original, self.text, [], 0, errors=errors)

    @property
    def n_to_check(self) -> int:
        return sum(len(prose.text) for section in self.parts for prose in section.prose)

    def notices(self) -> list[dict[str, str]]:
        """What a reader might think was checked."""
        unread = dict.fromkeys(kind for section in self.parts for kind in section.unread)
        details = "; ".join([*unread, *self._bad_records[:3]])
        notices = [{"code": "partlyRead", "detail": details}] if details else []
        if any(section.n_unchecked for section in self.parts):
            notices.append({"code": "notMandarin"})
        return notices

    def findings(self) -> Iterator[dict[str, Any]]:
        units = Utf16(self.text).units
        for origin, section in zip(self.origins, self.parts, strict=True):
            safe, excerpts = set(map(id, choose_edits(section.errors))), Excerpts(section)
            for error in section.errors:
                yield _shown(section.text, error) | {
                    "from": units(origin + error.start_char),
                    "to": units(origin + error.end_char),
                    "suggestions": excerpts.writable_suggestions(error),
                    "isSafe": id(error) in safe,  # among those that --fix would apply together
                }


def _shown(text: str, error: TextError) -> dict[str, Any]:
    first, last = word_span(text, error)
    word, is_rule = text[first:last], error.label in RULE_LABELS
    can_ignore = word.isalnum() and 1 < len(word) <= MAX_WORD_LENGTH
    is_short = error.end_char - error.start_char < 2 or not is_rule
    around = text[first : error.start_char], text[error.end_char : last]
    fields = "label", "score", "confident", "rule", "message", "severity"
    return {name: getattr(error, name) for name in fields} | {
        "word": word if can_ignore and error.label != "punctuation" else None,
        "around": around if is_short else ("", ""),
    }


def plain_message(error: Exception) -> str:
    return _OPTION_ADVICE.sub("", str(error))
