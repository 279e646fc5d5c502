"""Find a finished English message in the gettext catalog, and give it in Chinese.

Messages are translated as they are shown, so exceptions stay English, and so do those of Typer
and the system, which offer no hook. In a template, `{n}` or `{n2}` is a number, `{why}` is a
message to translate in its turn, and any other field is kept as it is. `(s)` is a plural's ending.
"""

import re
from functools import cache
from pathlib import Path

import polib

from ..types import Language

PATH = Path(__file__).with_name("zh.po")
FIELD = re.compile(r"\{([a-z]\w*)\}")
MAX_LENGTH = 2000  # a longer message quotes so much that matching it could be slow
MAX_DEPTH = 8  # of messages within messages
_CORNER_QUOTES = str.maketrans("“”", "「」")
# For the programmers' words that OpenCC chooses.
_EVERYDAY = {"引數": "參數", "型別": "類型", "許可權": "權限", "二進位制": "二進位"}


def translate(message: str, lang: Language, depth: int = 0) -> str:
    if len(message) > MAX_LENGTH or depth > MAX_DEPTH:
        return message
    if message in translations():
        return translation_of(message, lang)
    for template, pieces in _templates():
        if all(piece in message for piece in pieces) and (
            match := _pattern(template).fullmatch(message)
        ):
            fields = match.groupdict()
            if "why" in fields:
                fields["why"] = translate(fields["why"], lang, depth + 1)
            return _fill(translation_of(template, lang), fields)
    place, colon, rest = message.partition(": ")
    return place + colon + translate(rest, lang, depth + 1) if colon else message


def translation_of(template: str, lang: Language) -> str:
    """Traditional Chinese is converted, before any text of the user's is filled in."""
    chinese = translations()[template]
    if lang == "zh":
        return chinese
    from ..text.script import convert_words

    converted = convert_words(chinese, "s2twp").translate(_CORNER_QUOTES)
    return re.sub("|".join(_EVERYDAY), lambda word: _EVERYDAY[word[0]], converted)


@cache
def translations() -> dict[str, str]:
    return {entry.msgid: entry.msgstr for entry in _entries()}


@cache
def _entries() -> list[polib.POEntry]:
    return list(polib.pofile(str(PATH), encoding="utf-8"))


@cache
def _templates() -> list[tuple[str, list[str]]]:
    """With their fixed pieces, the most telling first. Those with a context are for `filled`."""
    templates = [
        (entry.msgid, FIELD.sub("\0", entry.msgid).replace("(s)", "\0").split("\0"))
        for entry in _entries()
        if FIELD.search(entry.msgid) and not entry.msgctxt
    ]
    return sorted(templates, key=lambda template: -sum(map(len, template[1])))


@cache
def _pattern(template: str) -> re.Pattern[str]:
    parts = FIELD.split(template)
    parts[::2] = [re.escape(text).replace(r"\(s\)", r"(?:s|\(s\))?") for text in parts[::2]]
    for i in range(1, len(parts), 2):
        if re.fullmatch(r"n\d?", name := parts[i]):
            shape = r"[\d,]+"
        else:  # an opening field leaves a place, as in `essay.txt: line 3: `, to be split off
            shape = "(?:(?!: ).)+?" if i == 1 and not parts[0] and name != "why" else ".*?"
        parts[i] = f"(?P<{name}>{shape})"
    return re.compile("".join(parts), re.DOTALL)


def _fill(template: str, fields: dict[str, str]) -> str:
    """Unlike `str.format`, it leaves the braces of TOML and of patterns alone."""
    return FIELD.sub(lambda field: fields[field[1]], template)
