"""The spoken text of SubRip, WebVTT and SubStation files.

Subtitle libraries rewrite the text and drop its offsets, which a report and a fix both need.
"""

import re
from collections.abc import Iterator

from ..errors import InputError
from .prose import Prose, ProseBuilder

_END = r"(?:\r\n|\r(?!\n)|\n)"
_TIMING = r"[ \t]*[\d:,.]+[ \t]*-->[^\r\n]*"
# A cue runs to a blank line or, where that was left out, to the next cue's number or timing.
_TIMED_CUE = re.compile(
    rf"(?<![^\r\n]){_TIMING}{_END}*(?!NOTE\b)(?P<text>(?:(?!(?:\d+[ \t]*{_END})?{_TIMING})"
    rf"[^\S\r\n]*\S[^\r\n]*{_END}?)*)"
)
_DIALOGUE = re.compile(r"(?<![^\r\n])Dialogue:(?:[^,\r\n]*,){9}(?P<text>[^\r\n]*)")
_MARKUP = re.compile(r"<rt>[^<]*|<[^<>\r\n]*>|\{[^{}\r\n]*\}|(?P<space>\\[Nnh]|&nbsp;)")


def find_subtitle_prose(source: str) -> Iterator[Prose]:
    cues = [*_DIALOGUE.finditer(source)] or [*_TIMED_CUE.finditer(source)]
    if not cues and not source.isascii():
        raise InputError("no subtitle cues found; to check it as plain text, add --type text")
    for cue in cues:
        builder = ProseBuilder(source)
        position, end = cue.span("text")
        for markup in _MARKUP.finditer(source, position, end):
            builder.keep(position, markup.start())
            if markup["space"]:
                builder.stand_in(markup.start(), "\n")
            position = markup.end()
        builder.keep(position, end)
        yield builder.build(is_fragment=True)
