"""A file's prose and findings on disk, so that an unchanged one needs no parser and no network."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain, pairwise, starmap
from typing import Any

from ..documents.document import Section
from ..documents.places import Landmark, Place
from ..documents.prose import Comment, Part, Prose
from ..documents.text import FindProse, prose_finder
from ..types import TextError
from .fingerprints import package_fingerprint
from .store import Store, default_folder, key_of

MAX_CHARACTERS = 2_000_000  # a longer text is a corpus, which would push all else out


class DocumentCache:
    def __init__(self, store: Store) -> None:
        self.store, self.package = store, package_fingerprint(store)

    def prose_finder(self, text_type: str) -> FindProse:
        def find(text: str) -> Iterable[Part | Landmark]:
            if len(text) > MAX_CHARACTERS:
                return prose_finder(text_type)(text)
            key = key_of("prose", self.package, text_type, text)
            if (stored := self.store.get(key)) is not None:
                return map(_revived, stored)
            parts = list(prose_finder(text_type)(text))
            self.store.put(key, [*map(_flattened, parts)])
            return parts

        return find

    def recall(self, section: Section, settings: bytes) -> bool:
        """Give it its errors, if they are known."""
        if stored := self.store.get(self._key(section, settings)):
            section.errors = [TextError(**fields) for fields in stored[0]]
            section.n_unchecked = Counter(stored[1])
        return bool(stored)

    def keep(self, section: Section, settings: bytes) -> None:
        errors = [error.to_dict() for error in section.errors]
        self.store.put(self._key(section, settings), [errors, section.n_unchecked])

    def _key(self, section: Section, settings: bytes) -> bytes:
        document = section.document
        source = document.path.suffix.lower(), document.digest.digest(), section.text
        prose = [prose.text for prose in section.prose]
        return key_of("errors", self.package, settings, source, prose)


@contextmanager
def opened_cache(is_wanted: bool) -> Iterator[DocumentCache | None]:
    """None too if there is no place for one."""
    if not is_wanted:
        yield None
        return
    with closing(Store(default_folder())) as store:
        yield DocumentCache(store) if store.is_open else None


def _flattened(part: Part | Landmark) -> Any:
    if isinstance(part, Prose):
        fields = {name: getattr(part, name) for name in Prose.__slots__}
        fields["offsets"] = _runs(part.offsets)
        sets = {name: sorted(own) for name, own in fields.items() if isinstance(own, frozenset)}
        return fields | sets
    return part


def _revived(stored: Any) -> Part | Landmark:
    match stored:
        case dict():
            offsets = [*chain.from_iterable(starmap(range, stored.pop("offsets")))]
            fields: Any = {k: frozenset(v) if type(v) is list else v for k, v in stored.items()}
            return Prose(offsets=offsets, **fields)
        case [offset, place]:
            return Landmark(offset, Place(*place))
        case list():
            return Comment(*stored)
    return stored


def _runs(offsets: Sequence[int]) -> list[tuple[int, int]]:
    starts = [i for i in range(len(offsets)) if not i or offsets[i] != offsets[i - 1] + 1]
    return [(offsets[i], offsets[j - 1] + 1) for i, j in pairwise([*starts, len(offsets)])]
