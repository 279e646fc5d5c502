"""The folder of a run: the encoder at its top, and what resuming needs under `run/`."""

import json
from dataclasses import asdict
from pathlib import Path

import torch
from tqdm import tqdm

from ..corpus.plain_text import find_text_files, stream_passages
from ..errors import InputError
from ..models.lattice import PRETRAINED_TAGS
from ..nn.encoder import Sizes
from ..nn.taggers import GapTagger
from ..noise import ErrorTables
from ..runtime.folders import ENCODER, read_network, vocabulary_of, write_networks
from ..runtime.weights import Weights
from .checkpoint import write_atomically
from .settings import Recipe
from .text_store import TextStore
from .vocabulary import N_CHARS, N_WORDS, SYLLABLES, build_vocabulary

NEW_WORD_SCALE = 0.2  # most words are rare, and their random vectors would drown the characters'


class RunFolder:
    """Opening one does whichever preparations an earlier start hasn't finished."""

    def __init__(self, path: Path, text: Path, recipe: Recipe, tables: ErrorTables) -> None:
        self.path, work = path, path / "run"
        self.checkpoint, self.log = work / "checkpoint.safetensors", work / "log.jsonl"
        start = read_network(recipe.start, ENCODER) if recipe.start else None
        self._claim(work / "recipe.json", text, recipe)
        self.store = TextStore(work)
        if not self.store.path.exists():
            lines = tqdm(stream_passages(text), "Reading", unit=" lines", leave=False, disable=None)
            self.store.write(lines)
        self._start = start or self._new_encoder(work / "vocabulary.safetensors", recipe, tables)
        self.vocabulary = vocabulary_of(self._start)

    def build_network(self) -> GapTagger:
        """The network as it is before the first step."""
        network = GapTagger(Sizes(**self._start.meta["sizes"]), len(PRETRAINED_TAGS))
        with torch.no_grad():
            network.encoder.tables.word.mul_(NEW_WORD_SCALE)[0] = 0
        (Weights.from_module(network, {}) | self._start).load_into(network)
        return network

    def write_encoder(self, network: GapTagger) -> None:
        write_networks(self.path, {ENCODER: self._start | Weights.from_module(network, {})})

    def _claim(self, record: Path, text: Path, recipe: Recipe) -> None:
        if self.path.resolve().is_relative_to(text.resolve()):
            raise InputError(f"{self.path} lies in the text's folder; write elsewhere.")
        files = {name: f.stat().st_size for name, f in find_text_files(text, nested=True).items()}
        asked = json.loads(json.dumps(asdict(recipe) | {"text": files}, default=str))
        earlier = json.loads(record.read_bytes()) if record.exists() else None
        if earlier is None and any(self.path.glob("*.safetensors")):
            raise InputError(f"{self.path} holds weights that this would replace; write elsewhere.")
        changed = [name for name in asked if earlier and earlier.get(name) != asked[name]]
        if changed and self.checkpoint.exists():
            raise InputError(
                f"{self.path} holds a run that differs in {', '.join(changed)} (see {record}). "
                "Repeat its settings to resume it, or write to another folder."
            )
        if changed:  # nothing was learnt yet
            for name in (TextStore(record.parent).path.name, "vocabulary.safetensors"):
                record.with_name(name).unlink(missing_ok=True)
        record.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(record, json.dumps(asked, indent=2).encode())

    def _new_encoder(self, cache: Path, recipe: Recipe, tables: ErrorTables) -> Weights:
        asked = {"n_chars": N_CHARS, "n_words": N_WORDS} | recipe.sizes
        if not cache.exists():
            built = build_vocabulary(self.store, tables, asked["n_chars"], asked["n_words"])
            write_atomically(cache, built.to_bytes())
        arrays = Weights.from_disk(cache).arrays
        found = {
            "n_chars": len(arrays["vocab.chars"]),
            "n_words": len(arrays["vocab.word_keys"]),
            "n_syllables": int(arrays[SYLLABLES].max()) + 1,
        }
        return Weights(arrays, {"sizes": asdict(Sizes(**asked | found))})
