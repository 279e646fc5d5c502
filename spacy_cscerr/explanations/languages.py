"""The languages of messages."""

from collections.abc import Mapping
from functools import lru_cache

from ..errors import InputError
from ..text.script import to_traditional
from ..types import LANGUAGES

_CORNER_QUOTES = str.maketrans("“”", "「」")


def check_language(lang: str) -> None:
    if lang not in LANGUAGES:
        raise InputError(f"unknown language {lang!r}; choose en, zh or zh-hant")


def localized(message: Mapping[str, str], lang: str) -> str:
    """Traditional Chinese is converted from Simplified; else any language is better than none."""
    if lang in message:
        return message[lang]
    if lang == "zh-hant" and "zh" in message:
        return _traditional(message["zh"])
    return message.get("en") or next(iter(message.values()))


@lru_cache(1024)
def _traditional(message: str) -> str:
    return to_traditional(message).translate(_CORNER_QUOTES)
