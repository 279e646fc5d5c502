"""The language that the user's system is set to."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from ..types import Language

VARIABLES = "LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"
_TRADITIONAL = {"hant", "cht", "tw", "hk", "mo"}


def locale_language() -> Language:
    name = next(filter(None, map(os.environ.get, VARIABLES)), None) or _display_language()
    language, *tags = re.split(r"[-_.@]", name.partition(":")[0].lower())
    if language != "zh":
        return "en"
    return "zh-hant" if _TRADITIONAL.intersection(tags) and "hans" not in tags else "zh"


def _display_language() -> str:
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, LookupError, RuntimeError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return plistlib.loads(preferences.read_bytes())["AppleLanguages"][0]
    return ""
