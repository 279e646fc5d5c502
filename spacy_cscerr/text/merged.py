"""Traditional typos that a model can't see, because Simplified script merged their characters."""

from collections.abc import Iterator

from .script import to_traditional
from .segments import cut

# Written, then meant. Pairs that many writers use alike, such as 台臺, 了瞭 and 周週, are left out.
_DISTINCT = (
    "發髮 后後 後后 里裡 系係 係系 繫系 繫係 鍾鐘 表錶 錶表 于於 干乾 干幹 乾幹 幹乾 歷曆 曆歷 "
    "面麵 松鬆 鬆松 隻只 余餘 復複 複復 游遊 遊游 谷穀 斗鬥 鬥斗 云雲 丑醜 范範 征徵 徵征 "
    "郁鬱 准準 迴回 髒臟 臟髒 須鬚 鬚須 穫獲 几幾 丰豐 咸鹹"
)
_MISTAKES = frozenset(_DISTINCT.split())
_WRITTEN = frozenset(pair[0] for pair in _MISTAKES)
NAME_CHARS = "范郁于余鍾谷游云丰里后咸征松斗几丑干"  # as they stand, in names of people and places


def find_merged_typos(written: str, simplified: str) -> Iterator[tuple[int, str, range]]:
    """(position, right character, word) wherever a word takes the other form: 頭發, 以后."""
    if _WRITTEN.isdisjoint(written) or (standard := to_traditional(simplified)) == written:
        return
    suspects = [
        i
        for i, pair in enumerate(map(str.__add__, written, standard, strict=True))
        if pair in _MISTAKES
    ]
    if not suspects:
        return
    start = 0
    for word in cut(simplified):
        end = start + len(word)
        for i in suspects:
            # A lone character may be a name, and the converter may have read across two words.
            if (
                start <= i < end
                and len(word) > 1
                and to_traditional(word)[i - start] == standard[i]
            ):
                yield i, standard[i], range(start, end)
        start = end
