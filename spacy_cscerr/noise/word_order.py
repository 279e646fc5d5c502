"""The ways in which learners misplace a word or a phrase.

A misplacement of the words from `i` is `(middle, end)`: words `i` to `middle` get written after
words `middle` to `end`.
"""

from random import Random

from .words import is_han_word, tag_of, word_set

MAX_PHRASE_CHARS = 8
_PREPOSITIONS = word_set("在 对 跟 从 给 向 用 把 比 为 往 离 对于 按照 通过 和 与")
_COORDINATORS = word_set("和 与")
_LINKING_ADVERBS = word_set("也 都 就 才 还 又 再 很 不 没 更 最 太 只")
_PRONOUNS = word_set("我 你 他 她 我们 你们 他们 她们 大家 人们")
_NOT_MAIN_VERBS = word_set("是 有 会 要 能 可以 应该 想 来 去")


def _is_verb(word: str) -> bool:
    return tag_of(word) in ("v", "vn")


def _is_noun(word: str) -> bool:
    return tag_of(word)[0] in "ns" or word in _PRONOUNS


def _is_object(phrase: list[str]) -> bool:
    return 0 < len(phrase) <= 3 and _is_noun(phrase[-1]) and not any(map(_is_verb, phrase))


def _clause_end(words: list[str], start: int) -> int | None:
    """Where the clause ends, if that is near enough for a phrase to be moved there."""
    end, n_chars = start, 0
    while is_han_word(words[end]):
        n_chars += len(words[end])
        end += 1
        if n_chars > MAX_PHRASE_CHARS:
            return None
    return end


def _predicate_end(words: list[str], start: int) -> int | None:
    """The end of the verb or adjective phrase at `start`."""
    head = start + (tag_of(words[start]) == "d")
    if not (_is_verb(words[head]) or tag_of(words[head]) == "a"):
        return None
    end = _clause_end(words, start)
    if end is None:
        end = head + 1 + (words[head + 1] in ("了", "过", "着"))
        if words[head] in _NOT_MAIN_VERBS:
            return None
        return end + 1 if _is_noun(words[end]) else end
    while end > head + 1 and words[end - 1] in ("了", "的", "吗", "呢", "吧", "啊"):
        end -= 1
    return end


def _postponed_phrase(words: list[str], i: int) -> tuple[int, int] | None:
    """在图书馆看书 as 看书在图书馆."""
    if not is_han_word(words[i + 1]) or _is_verb(words[i + 1]):
        return None
    if words[i] in _COORDINATORS and words[i + 1] not in _PRONOUNS:
        return None
    if words[i] == "在" and words[i + 1] in _PRONOUNS:
        return None  # usually opens a clause: 在我回来之前
    for middle in range(i + 2, i + 7):
        if not is_han_word(words[middle]):
            break
        if words[middle - 1] != "的" and (end := _predicate_end(words, middle)):
            # 住在北京 and 送给他 are correct.
            either_side = words[i] in ("在", "给", "向", "往") and end == middle + 1
            if words[middle + 1] == "的" or (either_side and len(words[middle]) == 1):
                break
            if words[i] == "给" and words[middle][0] in "买写打寄送发带留":
                break  # so is 写信给他
            return middle, end
    return None


def misplace(words: list[str], i: int, random: Random) -> tuple[int, int] | None:
    word, following = words[i], words[i + 1]
    tag = tag_of(word)
    if not is_han_word(following):
        return None
    if word in _PREPOSITIONS:
        return _postponed_phrase(words, i)
    if word in _PRONOUNS and following in _LINKING_ADVERBS:
        return i + 1, i + 2  # 我也去 as 也我去
    if tag in ("d", "ad", "t", "s") or word in ("一起", "每天", "多"):
        if tag == "d" and (tag_of(following) == "d" or following in _NOT_MAIN_VERBS):
            return i + 1, i + 2  # 都不 as 不都, 也会 as 会也
        middle = i + 1 + (following == "地")
        end = _predicate_end(words, middle)  # 明天去北京 as 去北京明天
        return (middle, end) if end else None
    if following == "的" and _is_noun(words[i + 2]) and not _is_noun(words[i - 1]):
        return i + 2, i + 3  # 漂亮的衣服 as 衣服漂亮的
    if _is_verb(word):
        middle = i + 1 + (following in ("了", "过"))
        end = _clause_end(words, middle)
        if end and word not in _NOT_MAIN_VERBS and _is_object(words[middle:end]):
            return middle, end  # 学习汉语 as 汉语学习
    if tag[0] in "mqa" and _is_noun(following) and random.random() < 0.5:
        return i + 1, i + 2  # 很多人 as 人很多
    return None
