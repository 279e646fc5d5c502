"""The spoken text of SubRip, WebVTT and SubStation files.

Subtitle libraries rewrite the text and drop its offsets, which a report and a fix both need.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from ...errors import InputError
from ...text.script import HAN
from ..prose import Comment, Part
from .builder import SENTENCE, MarkupBuilder

Line = re.Match[str]

_STRAY = "lines outside cues"
_COMMENTS = "comments"
_LINE = re.compile(r"(?<![^\r\n])(?!(?<=\r)\n)[^\r\n]*")
# As typed by hand, too: with full-width marks, any arrow, or the cue's number in front.
_TIME = r"-?\d+(?:[:：] ?\d+)+(?:[,.，．] ?\d+)?"
_TIMING = re.compile(rf"\s*(?:\d+\s+)?{_TIME}\s*(?:[-－–—]+ ?(?:[>＞》]|&gt;)|→)\s*(?:{_TIME})?")
_SETTING = re.compile(r"^(?:\s+[A-Za-z]\w*:\S+)*")
_NUMBER = re.compile(r"[\s\ufeff]*\d+\s*")
_WEBVTT = re.compile(r"\s*WEBVTT")
_NOT_A_CUE = re.compile(r"\s*(?:(?P<comment>NOTE|WEBVTT)|STYLE|REGION)(?!\S)")
_ENTRY = re.compile(r"\s*(?:\[(?P<section>[^\]]+)\]\s*$|(?P<key>[A-Za-z]+\s*[:：]|[;!]))")
_DIALOGUE = re.compile(r"\s*Dialogue\s*[:：]", re.IGNORECASE)
_USUAL_FIELDS = [""] * 9 + ["text"]
# Angle brackets also stand around titles and thoughts, so a tag has to look like one.
_MARKUP = re.compile(
    r"(?P<line_break>\\[Nn]|<br ?/?>)|(?P<space>\\h)|(?P<entity>&#?[0-9a-z]{1,31};)"
    r"|<r[tp](?:\.[^\s<>]*)?>[^<]*|<(?:v|lang)[\s.][^<>]*>|<[\d:.]+>"
    r"|</?[a-z][a-z0-9]*(?:\.[^\s<>]*|\s+[a-z-]+\s*=[^<>]*|\s*/?)>"
    r"|\{(?=[^{}]*\\p[1-9])[^{}]*\}[-+\d.\sa-z]*"  # a drawing and its commands
    r"|\{(?P<braces>[^{}\r\n]*)\}",
    re.IGNORECASE,
)
_OVERRIDE = re.compile(r"[*=\d]*\\|[A-Za-z]:")


def find_subtitle_prose(source: str) -> Iterator[Part]:
    lines = list(_LINE.finditer(source))
    if any(_TIMING.match(line[0]) for line in lines):
        return _timed_cues(source, lines)
    if any(_DIALOGUE.match(line[0]) for line in lines):
        return _dialogue(source, lines)
    if not source.isascii():
        raise InputError("no subtitle cues found; to check it as plain text, add --type text")
    return iter(())


def _timed_cues(source: str, lines: list[Line]) -> Iterator[Part]:
    """All that follows a timing, up to the next one: players differ on where a cue ends."""
    timings = {i: time for i, line in enumerate(lines) if (time := _TIMING.match(line[0]))}
    is_webvtt = bool(_WEBVTT.match(source))
    for i, end in zip([-1, *timings], [*timings, len(lines)], strict=True):
        between, has_timing, has_next = lines[i + 1 : end], i >= 0, end < len(lines)
        if has_timing and HAN.search(rest := _SETTING.sub("", lines[i][0][timings[i].end() :], 1)):
            yield from _cue(source, lines[i].end() - len(rest), lines[i].end())
        paragraphs = [list(group) for is_text, group in groupby(between, _has_text) if is_text]
        for paragraph in paragraphs:
            is_detached = not has_timing or paragraph[0] is not between[0]
            may_be_identifier = has_next and is_detached and paragraph == between[-1:]
            if has_next and paragraph is paragraphs[-1] and _NUMBER.fullmatch(paragraph[-1][0]):
                paragraph.pop()
            if not paragraph or (is_webvtt and may_be_identifier):
                continue
            span = paragraph[0].start(), paragraph[-1].end()
            if is_detached and (block := _NOT_A_CUE.match(paragraph[0][0])):
                if block["comment"] == "NOTE":
                    yield Comment(*span, source[span[0] + block.end() : span[1]].strip())
                if block["comment"] and SENTENCE.search(source, *span):
                    yield _COMMENTS
            elif has_timing:
                is_doubtful = may_be_identifier or (is_webvtt and is_detached)
                yield from _cue(source, *span, is_read_only=is_doubtful)
            elif HAN.search(source, *span):
                yield _STRAY


def _has_text(line: Line) -> bool:
    return bool(line[0].strip())


def _dialogue(source: str, lines: list[Line]) -> Iterator[Part]:
    fields, section = _USUAL_FIELDS, "events"
    for line in lines:
        entry = _ENTRY.match(line[0])
        key = (entry and entry["key"] or "").rstrip(":： \t").lower()
        value = line[0][entry.end() if entry else 0 :]
        if entry and entry["section"]:
            section = entry["section"].lower()
        elif key == "format":
            names = [name.strip() for name in value.lower().split(",")]
            fields = names if "text" in names else fields
        elif key == "dialogue" and value.count(",") >= len(fields) - 1:
            n_before = fields.index("text")
            rest = value.split(",", n_before)[-1]
            text = rest.rsplit(",", len(fields) - n_before - 1)[0]
            start = line.end() - len(rest)
            yield from _cue(source, start, start + len(text), braces_hide=True)
        elif key == "dialogue" and HAN.search(value):
            yield "malformed cues"
        elif section == "events" and key in ("comment", ";"):
            said = value.split(",", fields.index("text"))[-1] if key == "comment" else value
            yield Comment(*line.span(), said.strip())
            if SENTENCE.search(value):
                yield _COMMENTS
        elif section == "events" and not key and HAN.search(value):
            yield _STRAY


def _cue(
    source: str, start: int, end: int, *, braces_hide: bool = False, is_read_only: bool = False
) -> Iterator[Part]:
    builder = MarkupBuilder(source)
    for markup in _MARKUP.finditer(source, start, end):
        if markup["braces"] and not _OVERRIDE.match(markup["braces"]):
            if not braces_hide:
                continue
            yield Comment(*markup.span(), markup["braces"].strip())
            if SENTENCE.search(markup["braces"]):
                yield _COMMENTS
        builder.keep(start, markup.start())
        if markup["line_break"]:
            builder.stand_in(markup.start(), "\n")
        elif markup["space"]:
            builder.space(markup.start())
        elif markup["entity"]:
            builder.entity(markup.start(), markup["entity"])
        start = markup.end()
    builder.keep(start, end)
    yield from builder.finish(is_fragment=True, is_read_only=is_read_only, reserved="<>{}\\&\r\n")
