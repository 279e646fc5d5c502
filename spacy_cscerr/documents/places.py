"""The parts of a document that people know by a name, and not by a line's number."""

from typing import Literal, NamedTuple

from ..text.script import to_traditional

PlaceKind = Literal["page", "cell", "header", "footer", "footnote", "endnote"]

_CHINESE = {
    "page": "第 {} 页",
    "cell": "第 {} 个单元格",
    "header": "页眉",
    "footer": "页脚",
    "footnote": "脚注 {}",
    "endnote": "尾注 {}",
}


class Place(NamedTuple):
    """Numbers count from 1, through the whole document. Headers and footers have 0."""

    kind: PlaceKind
    number: int = 0

    def name(self, lang: str = "en") -> str:
        if lang == "en":
            return f"{self.kind} {self.number}" if self.number else self.kind
        name = _CHINESE[self.kind].format(self.number)
        return to_traditional(name) if lang == "zh-hant" else name


class Landmark(NamedTuple):
    """Where a place starts. It goes on to the next landmark."""

    offset: int
    place: Place
