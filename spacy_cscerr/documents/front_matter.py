"""Tell a Markdown file's front matter from prose between two thematic breaks."""

import re
from typing import NamedTuple

from .markup import SENTENCE

# The parser's plugin knows neither TOML's fences nor a blank line above them.
_FENCED = re.compile(
    r"\s*(?P<fence>---|\+\+\+)[ \t]*[\r\n](?P<body>.*?)(?<=[\r\n])(?:\1|\.\.\.)[ \t]*(?![^\r\n])"
    r"""|\s*\{\s*".*?[\r\n]\}[ \t]*(?![^\r\n])""",
    re.DOTALL,
)
_USUAL_KEY = re.compile(r"""["']?[A-Za-z_][\w. -]*["']?:(?!//)""", re.ASCII)
_ANY_KEY = re.compile(r"[^\s:，。！？][^:，。！？]*:(?!\S)|[A-Za-z_]+ ?[：=]")
_CONTINUATION = re.compile(r"[\s#\]}]|-(?!\S)|$")
_CHINESE_VALUE = re.compile(r"[\u4e00-\u9fff]{2}(?!\w{0,20}:)")


class FrontMatter(NamedTuple):
    """A file's start, up to `end`. If `is_doubtful`, it could as well be prose."""

    end: int = 0
    is_doubtful: bool = False

    def hides_prose(self, source: str) -> bool:
        return not self.is_doubtful and bool(_CHINESE_VALUE.search(source, 0, self.end))


def find_front_matter(source: str) -> FrontMatter:
    if not (fenced := _FENCED.match(source)):
        return FrontMatter()
    if fenced["fence"] != "---":
        return FrontMatter(fenced.end())
    lines = [line for line in fenced["body"].splitlines() if not _CONTINUATION.match(line)]
    keyed = [line for line in lines if _USUAL_KEY.match(line) or _ANY_KEY.match(line)]
    if not keyed:
        return FrontMatter()
    has_usual_key = any(map(_USUAL_KEY.match, keyed))
    is_data = keyed == lines and (has_usual_key or not any(map(SENTENCE.search, keyed)))
    return FrontMatter(fenced.end(), is_doubtful=not is_data)
