"""Tell the line breaks that end a paragraph from those that only wrap a line."""

import re
from collections.abc import Sequence
from itertools import groupby

LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*)(\r\n|.|\Z)", re.DOTALL)
STOPS = "。！？!?"
SENTENCE_MARK = re.compile(rf"[{STOPS}…；;]")
ENDS_SENTENCE = re.compile(rf"[{STOPS}…；;：:][”’」』）)\"']*$")
INNER_STOP = re.compile(r"[。！？，,]\w")
ENDS_CLAUSE = tuple("，,、")
STARTS_ITEM = re.compile(r"[-*+•·#>|]|\d+[.、)）]\D|[（(]\w{1,3}[)）]|[一二三四五六七八九十]+、")
# Spaces, controls, zero-width and direction marks, variation selectors and halves of characters.
SPACING = re.compile(
    r"[\s\x00-\x1f\x7f\xad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f"
    r"\ufeff\ud800-\udfff\U000e0100-\U000e01ef]+"
)
SENTENCE_END = re.compile(rf"[{STOPS}]+[”’」』）)\"']*")
QUOTATION = re.compile(
    r'“[^“”\n]*”|‘[^‘’\n]*’|「[^「」\n]*」|『[^『』\n]*』|《[^《》\n]*》|"[^"\n]*"'
)
MIN_WRAP_COLUMNS = 20
MIN_BLOCK_LINES = 3
MIN_WRAP_SHARE = 0.75  # of the next line's width: nobody wraps a line well short of the margin


def _columns(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def _lines_at_margin(lines: list[str]) -> set[int]:
    """Lines of running text in a block of one width, which shows a margin however narrow."""
    found: set[int] = set()
    for measure in (len, _columns) if len(lines) > MIN_BLOCK_LINES else ():
        start = 0
        for _, group in groupby(lines, measure):
            block = list(group)
            if len(block) >= MIN_BLOCK_LINES and any(map(INNER_STOP.search, block)):
                found.update(range(start, start + len(block)))
            start += len(block)
    return found


def paragraph_ends(text: str) -> list[int]:
    """The offsets of the line breaks that nothing should be read across, in order."""
    ends = []
    following, leads_to_stop = "", False
    matches = list(LINE.finditer(text))
    at_margin = _lines_at_margin([match[1] for match in matches])
    for i, match in reversed(list(enumerate(matches))):
        line = match[1].strip()
        wrapped = bool(line and following) and not STARTS_ITEM.match(following)
        if wrapped and not line.endswith(ENDS_CLAUSE):
            # Headings and subtitles end bare too, but they are short or never reach a full stop.
            margin = max(MIN_WRAP_COLUMNS, MIN_WRAP_SHARE * _columns(following))
            is_full = i in at_margin or (leads_to_stop and _columns(line) >= margin)
            wrapped = is_full and not ENDS_SENTENCE.search(line)
        if match[2] and not wrapped:
            ends.append(match.end(1))
        following = line
        leads_to_stop = wrapped and leads_to_stop or bool(SENTENCE_MARK.search(line))
    return ends[::-1]


def without_spacing(text: str) -> tuple[str, Sequence[int]]:
    """`text` as it reads, and where each of its characters stands in `text`.

    Spacing is dropped, but for a line feed between paragraphs and a space between Latin words.
    """
    runs = list(SPACING.finditer(text))
    if not runs:
        return text, range(len(text))
    ends = set(paragraph_ends(text))
    pieces: list[str] = []
    offsets: list[int] = []
    position = 0
    for run in runs:
        start, end = run.span()
        kept = " " if is_latin(text[start - 1 : start]) and is_latin(text[end : end + 1]) else ""
        kept = kept if ends.isdisjoint(range(start, end)) else "\n"
        pieces += [text[position:start], kept]
        offsets += range(position, start + len(kept))
        position = end
    return "".join([*pieces, text[position:]]), [*offsets, *range(position, len(text))]


def is_latin(char: str) -> bool:
    return char.isascii() and char.isalnum()


def keep_skipped(source: str, offsets: Sequence[int], replacement: str) -> str:
    """A replacement for the characters at `offsets`, with all that lies between them put back."""
    chars = list(replacement)
    for i in reversed(range(1, len(offsets))):
        chars.insert(min(i, len(replacement)), source[offsets[i - 1] + 1 : offsets[i]])
    return "".join(chars)
