"""The corrected file and the reports, from the files and the review that the page sends back."""

import io
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Annotated, BinaryIO, Literal
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic import AfterValidator, BaseModel, Field

from ...errors import InputError
from ...reports.csv import CsvReport
from ...reports.html import HtmlReport
from ...reports.word import WordReport
from ...reports.wording import wording
from ...types import Language, Severity, TextError
from ..spans import Utf16
from .corrections import corrected
from .uploads import Upload, plain_message

Kind = Literal["corrected", "word", "report", "table"]

ENDINGS: dict[Kind, dict[Language, str]] = {
    "corrected": {"en": "corrected", "zh": "已修改", "zh-hant": "已修改"},
    "word": {"en": "commented", "zh": "批注", "zh-hant": "註解"},
    "report": {"en": "report", "zh": "批改报告", "zh-hant": "批改報告"},
    "table": {"en": "summary", "zh": "汇总", "zh-hant": "彙總"},
}
CLASS: dict[Language, str] = {"en": "class", "zh": "全班", "zh-hant": "全班"}


def _known_label(label: str) -> str:
    if label not in wording("en"):
        raise ValueError("unknown label")
    return label


class Reviewed(BaseModel):
    """A finding that wasn't dismissed, or a note. `choice` is the suggestion accepted, if any."""

    start: int = Field(alias="from", ge=0)
    end: int = Field(alias="to", ge=0)
    label: Annotated[str, AfterValidator(_known_label)]
    rule: str
    message: str
    severity: Severity
    suggestions: list[str]
    score: float = 1.0
    confident: bool = False
    choice: str | None = None


class Review(BaseModel):
    name: Annotated[str, AfterValidator(lambda name: name.replace("/", "_").replace("\\", "_"))]
    is_typed: bool = Field(False, alias="isTyped")
    findings: list[Reviewed]


def make_download(
    kind: Kind,
    files: Sequence[BinaryIO],
    reviews: Sequence[Review],
    lang: Language,
    hide_answers: bool,
) -> tuple[str, bytes]:
    """Its name and its content."""
    if not reviews or len(files) != len(reviews):
        raise InputError("Each file needs its review.")
    stem = PurePath(reviews[0].name).stem if len(reviews) == 1 else CLASS[lang]
    ending, output, copies = ENDINGS[kind][lang], io.StringIO(), dict[str, bytes]()
    report = (
        CsvReport(output, lang)
        if kind == "table"
        else HtmlReport(output, lang, hide_answers=hide_answers)
    )
    for upload, folder in _uploads(files, reviews, only_accepted=kind == "corrected"):
        if kind in ("report", "table"):
            for section in upload.parts:
                report.add(section)
            continue
        try:
            data, suffix = (
                corrected(upload)
                if kind == "corrected"
                else (_word_copy(upload, folder, lang, hide_answers), ".docx")
            )
        except InputError as error:
            raise InputError(f"{upload.name}: {plain_message(error)}") from error
        name = f"{PurePath(upload.name).stem}.{ending}{suffix}"
        while name.casefold() in map(str.casefold, copies):  # as from essay.txt and essay.docx
            name = f"{PurePath(name).stem}_{suffix}"
        copies[name] = data
    if copies:
        return copies.popitem() if len(copies) == 1 else (f"{stem}.{ending}.zip", _zipped(copies))
    report.close()
    suffix = ".csv" if kind == "table" else ".html"
    return f"{stem}.{ending}{suffix}", output.getvalue().encode(errors="replace")


def _uploads(
    files: Sequence[BinaryIO], reviews: Sequence[Review], only_accepted: bool
) -> Iterator[tuple[Upload, Path]]:
    """Each with its review for errors, and a folder that lasts until the next."""
    for file, review in zip(files, reviews, strict=True):
        with TemporaryDirectory() as folder:
            if review.is_typed:
                upload = Upload.typed(file.read(), review.name)
            else:
                upload = Upload.of_file(file.read(), review.name, Path(folder))
            findings = [f for f in review.findings if f.choice is not None or not only_accepted]
            _attach(findings, upload)
            yield upload, Path(folder)


def _attach(findings: list[Reviewed], upload: Upload) -> None:
    points = Utf16(upload.text).points
    for finding in sorted(findings, key=lambda own: (own.start, own.end)):
        start, end = points(finding.start), points(finding.end)
        if not start <= end <= len(upload.text):
            raise InputError(f"The review doesn't fit {upload.name}.")
        i = bisect_right(upload.origins, start) - 1
        section, origin = upload.parts[i], upload.origins[i]
        fields = finding.model_dump(exclude={"start", "end", "choice"})
        if finding.choice is not None:
            if [finding.choice] != finding.suggestions[:1]:
                fields["message"] = ""  # it speaks of the first suggestion
            fields |= {"suggestions": [finding.choice], "severity": "error"}
        end = min(end - origin, len(section.text))  # a note may run over several records
        section.errors.append(TextError(start - origin, end, **fields))


def _word_copy(upload: Upload, folder: Path, lang: Language, hide_answers: bool) -> bytes:
    target = folder / "copy.docx"
    report = WordReport(io.StringIO(), lang, target, [upload.original], hide_answers=hide_answers)
    report.add(upload.joined())
    return target.read_bytes()


def _zipped(files: dict[str, bytes]) -> bytes:
    output = io.BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return output.getvalue()
