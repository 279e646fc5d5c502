"""Which grammar errors people make."""

from collections import Counter, defaultdict

from ...text.segments import cut, in_dictionary
from ...types import MISSING, REDUNDANT, SELECTION, SPELLING, WORD_ORDER
from ..kind import Edit
from ..learner import tag_key
from ..tables import Weights
from ..words import COMMA, is_han_word, tag_of
from .aligned import Aligned

# Priors from the grammar of the language. They are all there is without labelled passages.
_PRIOR_MIXES = {
    "learner": "missing:28 added_before:12 added_after:10 wrong:38 misplaced:11 swapped_chars:1",
    "native": "doubled_char:16 doubled_word:12 dropped_char:24 dropped_word:10 stray:12 synonym:8 "
    "swapped_chars:10 swapped_words:8",
}
_PRIOR_RATES = {
    "missing": "<uj>:3 <ul>:6 <ud>:5 <uv>:3 <p>:4 <f>:4 <q>:3 <d>:2 <c>:2 <v>:1 <r>:1",
    "added_before": "<v>:2 <a>:2 <d>:1 <n>:1 <r>:1 <t>:1",
    "added_after": "<v>:2 <a>:1 <n>:1 <ns>:1",
    "wrong": "<v>:3 <p>:3 <d>:2 <a>:2 <c>:2 <n>:1 <vn>:1",
    "misplaced": "<p>:4 <d>:3 <t>:3 <ad>:3 <r>:1 <v>:1 <a>:1",
}
_PRIOR_CHOICES = {
    "added_before": {
        "<v>": "是 在 会 要 被 有 就",
        "<a>": "是 很 有",
        "<d>": "是 就",
        "<n>": "在 对",
    },
    "added_after": {"<v>": "了 着 的 到 过", "<a>": "的 了", "<n>": "的 们 里 上", "<ns>": "里"},
    "wrong": {},
    "stray": {"": "的 了 是 在 有 和 为 也 对 都 到 不 一 于"},
}
_PRIOR_WORDS_SEEN = 60


def _parse(weights: str) -> Weights:
    return {key: float(n) for key, n in (item.split(":") for item in weights.split())}


def _leans_back(word: str) -> bool:
    return word == COMMA or tag_of(word)[0] in "uyfkq" or word in ("到", "起来", "的话", "时")


def _is_habit(kind: str, key: str, wrong: str, n_seen: int) -> bool:
    """Whether an error would suit other sentences, or was one free rewrite."""
    if kind == "wrong":
        return n_seen > 1 or not set(wrong).isdisjoint(key)
    return n_seen > 1 if is_han_word(key) else n_seen > 3 and tag_of(wrong)[0] != "n"


class GrammarCounts:
    def __init__(self) -> None:
        self._kinds: dict[str, Counter[str]] = defaultdict(Counter)
        self._seen: Counter[str] = Counter()
        self._made: dict[str, Counter[str]] = defaultdict(Counter)
        self._written: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)  # by kind, site

    def add(self, style: str, passage: Aligned) -> None:
        if style == "native":
            for edit in passage.edits:
                self._add_native_edit(passage, edit)
        elif any(edit.label != SPELLING for edit in passage.edits):
            for word in passage.batch.words:
                self._seen.update((word, tag_key(word)))
            for edit in passage.edits:
                self._add_learner_edit(passage, edit)

    def _add_learner_edit(self, passage: Aligned, edit: Edit) -> None:
        words, starts = passage.batch.words, passage.batch.starts
        start, end, wrong, label = edit
        i = passage.word_at(start)
        word, right = words[i], passage.right(edit)
        site = ""
        if label == MISSING:
            kind, site = "missing", word if right == word else ""
        elif label == REDUNDANT:
            kind = "added_after" if wrong and _leans_back(wrong) else "added_before"
            is_one_word = wrong == COMMA or is_han_word(wrong) and len(cut(wrong)) == 1
            if start == starts[i] and is_one_word:
                site = words[i - 1] if kind == "added_after" else word
                for key in (site, tag_key(site)):
                    self._written[kind, key][wrong] += 1
        elif label == SELECTION:
            kind = "wrong"
            # Some corpora mark only the characters that change: widen those to the word.
            if right and end <= starts[i + 1]:
                wrong = word[: start - starts[i]] + wrong + word[end - starts[i] :]
                if is_han_word(word + wrong) and in_dictionary(wrong):
                    site = word
                    self._written[kind, word][wrong] += 1
        elif label == WORD_ORDER:
            within_word = len(word) == 2 and right == word
            kind, site = ("swapped_chars", "") if within_word else ("misplaced", word)
        else:
            return
        self._kinds["learner"][kind] += 1
        if site == COMMA or is_han_word(site):
            self._made[kind].update((site, tag_key(site)))

    def _add_native_edit(self, passage: Aligned, edit: Edit) -> None:
        if is_han_word(edit.wrong + passage.right(edit)):
            kind = self._native_kind(passage, edit)
            self._kinds["native"][kind] += 1
            if kind == "stray" and len(edit.wrong) == 1:
                self._written[kind, ""][edit.wrong] += 1

    def _native_kind(self, passage: Aligned, edit: Edit) -> str:
        text, words, starts = passage.batch.text, passage.batch.words, passage.batch.starts
        start, end, wrong, label = edit
        i = passage.word_at(start)
        inside_word = end <= starts[i + 1] and end - start < len(words[i])
        if label == REDUNDANT:
            if text.startswith(wrong, start) or text.endswith(wrong, 0, start):
                return "doubled_char" if len(wrong) == 1 else "doubled_word"
            return "synonym" if len(wrong) > 1 else "stray"
        if label == MISSING:
            return "dropped_char" if inside_word else "dropped_word"
        if label == WORD_ORDER:
            return "swapped_chars" if end <= starts[i + 1] else "swapped_words"
        return "other"

    def mix(self, style: str) -> Weights:
        counted = self._kinds[style]
        priors = _parse(_PRIOR_MIXES[style])
        # The prior outlasts a small corpus, so that every kind stays frequent enough to learn.
        counts = {kind: 5 * prior + counted[kind] for kind, prior in priors.items()}
        return {kind: round(n / sum(counts.values()), 3) for kind, n in counts.items()}

    def rates(self) -> dict[str, Weights]:
        """Errors per hundred uses. A word's rate is drawn towards that of its part of speech."""
        tables = {}
        for kind, priors in _PRIOR_RATES.items():
            made, prior = self._made[kind], _parse(priors)
            tags = sorted({*prior, *(key for key in made if key[0] == "<")})
            by_tag = {
                tag: (100 * made[tag] + 200 * prior.get(tag, 0)) / (self._seen[tag] + 200)
                for tag in tags
            }
            by_word = {
                word: (100 * made[word] + _PRIOR_WORDS_SEEN * by_tag.get(tag_key(word), 0))
                / (n + _PRIOR_WORDS_SEEN)
                for word, n in self._seen.items()
                if (word == COMMA or is_han_word(word)) and (n >= 30 or made[word] >= 2)
            }
            by_tag.pop("<x>", None)
            tables[kind] = {key: round(rate, 2) for key, rate in (by_tag | by_word).items()}
        return tables

    def choices(self) -> dict[str, dict[str, Weights]]:
        tables = {
            kind: {key: dict.fromkeys(words.split(), 1.0) for key, words in priors.items()}
            for kind, priors in _PRIOR_CHOICES.items()
        }
        for (kind, key), written in self._written.items():
            if kept := {w: n for w, n in written.most_common(60) if _is_habit(kind, key, w, n)}:
                tables[kind].setdefault(key, {}).update(kept)
        return tables
