"""Tell the line breaks that end a paragraph from those that only wrap a line."""

import re

LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*)(\r\n|.|\Z)", re.DOTALL)
SENTENCE_MARK = re.compile(r"[。！？!?…；;]")
ENDS_SENTENCE = re.compile(r"[。！？!?…；;：:][”’」』）)\"']*$")
ENDS_CLAUSE = tuple("，,、")
STARTS_ITEM = re.compile(r"[-*+•·#>|]|\d+[.、)）]\D|[（(]\w{1,3}[)）]|[一二三四五六七八九十]+、")
MIN_WRAP_COLUMNS = 20
MIN_WRAP_SHARE = 0.75  # of the next line's width: nobody wraps a line well short of the margin


def _columns(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def paragraph_ends(text: str) -> list[int]:
    """The offsets of the line breaks that nothing should be read across, in order."""
    ends = []
    following, leads_to_stop = "", False
    for match in reversed(list(LINE.finditer(text))):
        line = match[1].strip()
        wrapped = bool(line and following) and not STARTS_ITEM.match(following)
        if wrapped and not line.endswith(ENDS_CLAUSE):
            # Headings and subtitles end bare too, but they are short or never reach a full stop.
            margin = max(MIN_WRAP_COLUMNS, MIN_WRAP_SHARE * _columns(following))
            wrapped = leads_to_stop and _columns(line) >= margin and not ENDS_SENTENCE.search(line)
        if match[2] and not wrapped:
            ends.append(match.end(1))
        following = line
        leads_to_stop = wrapped and leads_to_stop or bool(SENTENCE_MARK.search(line))
    return ends[::-1]
