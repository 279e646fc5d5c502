"""Tell a Markdown file's front matter from prose between two thematic breaks."""

import re
from typing import NamedTuple

from ..markup.builder import SENTENCE

# The parser's plugin knows neither TOML's fences nor a blank line above them.
_FENCED = re.compile(
    r"\s*(?P<fence>---|\+\+\+)[ \t]*[\r\n](?P<body>.*?)(?<=[\r\n])(?:\1|\.\.\.)[ \t]*(?![^\r\n])"
    r"""|\s*\{\s*".*?[\r\n]\}[ \t]*(?![^\r\n])""",
    re.DOTALL,
)
_USUAL_KEY = re.compile(r"""["']?[A-Za-z_][\w. -]*["']?:(?!//)""", re.ASCII)
_ANY_KEY = re.compile(r"[^\s:，。！？][^:，。！？]*:(?!\S)|[A-Za-z_]+ ?[：=]")
_CONTINUATION = re.compile(r"[\s#\]}]|-(?!\S)|$")


class FrontMatter(NamedTuple):
    """A file's start, up to `end`. If `is_doubtful`, it could as well be prose."""

    end: int = 0
    is_doubtful: bool = False
    fence: str | None = None  # JSON has none
    body: slice = slice(0, 0)


def find_front_matter(source: str) -> FrontMatter:
    if not (fenced := _FENCED.match(source)):
        return FrontMatter()
    body = slice(*fenced.span("body" if fenced["fence"] else 0))
    if fenced["fence"] != "---":
        return FrontMatter(fenced.end(), False, fenced["fence"], body)
    lines = [line for line in fenced["body"].splitlines() if not _CONTINUATION.match(line)]
    keyed = [line for line in lines if _USUAL_KEY.match(line) or _ANY_KEY.match(line)]
    if not keyed:
        return FrontMatter()
    has_usual_key = any(map(_USUAL_KEY.match, keyed))
    is_data = keyed == lines and (has_usual_key or not any(map(SENTENCE.search, keyed)))
    return FrontMatter(fenced.end(), not is_data, "---", body)
