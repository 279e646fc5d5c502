"""Check strings, without spaCy. The engine is imported on first use."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any

from .documents.file_types import TextType
from .errors import InputError
from .text.edits import apply_edits, choose_edits
from .text.once import once
from .types import Component, Language, ProfileSetting, Switches, TextError

if TYPE_CHECKING:
    from .detection.window_cache import WindowCache

Ignore = Iterable[str] | str | PathLike[str] | None
Replacements = Mapping[str, str] | str | PathLike[str] | None
Rules = Iterable[str | PathLike[str] | Mapping[str, Any]] | str | PathLike[str] | None


def check(
    text: str,
    *,
    type: TextType = "text",
    profile: ProfileSetting = "auto",
    ignore: Ignore = None,
    replacements: Replacements = None,
    threshold: float | None = None,
    verifier: str | PathLike[str] | None = None,
    only: Component | None = None,
    disable: Switches = None,
    enable: Switches = None,
    rules: Rules = None,
    lang: Language = "en",
    cache: bool = False,
) -> list[TextError]:
    """The errors of `text` in text order, each typo once. Threads may call it at the same time.

    Args:
        type: How to read it. Offsets count in `text`, markup included.
        profile: Whose writing it is: "published", "draft" or "learner". "auto" tells from the text.
        ignore: Terms never to flag, or a file's path.
        replacements: Wrong forms always to flag, with their right ones; or a file's path.
        threshold: The lowest score to report; by default the profile's.
        verifier: A masked language model that reads the suspects again, for the thorough mode:
            "google-bert/bert-base-chinese", or a folder with it.
        only: "spelling", "grammar" or "rules".
        disable, enable: Ids and groups of rules, or categories of the models' findings.
        rules: Your own: a TOML file's path, or a list of paths and of dicts.
        lang: Of the messages: "en", "zh" or "zh-hant".
        cache: Remember the latest paragraphs, in memory, so that an edited text is checked
            quickly. The errors are the same.
    """
    [errors] = check_many(
        [text],
        type=type,
        profile=profile,
        ignore=ignore,
        replacements=replacements,
        threshold=threshold,
        verifier=verifier,
        only=only,
        disable=disable,
        enable=enable,
        rules=rules,
        lang=lang,
        cache=cache,
    )
    return errors


def check_many(
    texts: Iterable[str],
    *,
    type: TextType = "text",
    profile: ProfileSetting = "auto",
    ignore: Ignore = None,
    replacements: Replacements = None,
    threshold: float | None = None,
    verifier: str | PathLike[str] | None = None,
    only: Component | None = None,
    disable: Switches = None,
    enable: Switches = None,
    rules: Rules = None,
    lang: Language = "en",
    cache: bool = False,
) -> Iterator[list[TextError]]:
    """What `check` gives for each text, in order. It reads only a batch ahead."""
    from .documents.text import StringDocument, prose_finder
    from .proofreading.checking import check_strings
    from .proofreading.finder import Finder
    from .rules.catalog import read_definitions
    from .rules.rule_set import as_names
    from .text.term_files import terms_of

    if isinstance(texts, str):
        raise InputError("check_many takes several texts; for one, call check.")
    finder = Finder(
        only=only,
        profile=profile,
        threshold=threshold,
        verifier=fspath(verifier) if verifier else None,
        terms=terms_of(ignore, replacements),
        disable=as_names(disable),
        enable=as_names(enable),
        definitions=read_definitions(rules),
        lang=lang,
        windows=_shared_windows() if cache else None,
    )
    find_prose = prose_finder(type)
    return check_strings((StringDocument(text, find_prose) for text in texts), finder)


@once
def _shared_windows() -> WindowCache:
    from .detection.window_cache import WindowCache

    return WindowCache()


def correct(text: str, errors: Iterable[TextError]) -> str:
    """`text` with the confident suggestions among its `errors` applied."""
    return apply_edits(text, choose_edits(errors))
