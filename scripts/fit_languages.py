"""Fit the weights that tell Cantonese and Classical Chinese from Mandarin.

    python scripts/fit_languages.py MANDARIN.txt CANTONESE.txt CLASSICAL.txt

Each file has a passage a line. Mandarin should be most of the text, and include short lines,
idioms and writing with errors. The model card names the sources of the bundled weights.
"""

import argparse
import random
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional as F

from spacy_cscerr.guards.languages import N_FEATURES, SENTENCE, WEIGHT_STEP, WEIGHTS_PATH, features

N_EPOCHS, BATCH_SIZE, RATE, PENALTY = 4, 1024, 0.03, 4e-7
QUOTATION_LOGIT = 1.5


def read_rows(path: Path) -> list[np.ndarray]:
    """Each sentence's features; some lose their stop, as headings and subtitles do."""
    sentences = [s for s in SENTENCE.findall(path.read_text("utf-8")) if len(s) > 3]
    return [features(s.rstrip("。！？!?") if random.random() < 0.2 else s) for s in sentences]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs=3, type=Path)
    random.seed(0)
    rows = [(r, i) for i, path in enumerate(parser.parse_args().files) for r in read_rows(path)]
    weights = torch.zeros(N_FEATURES + 1, 2, requires_grad=True)
    optimizer = torch.optim.Adam([weights], RATE, eps=1e-6)
    n_steps = N_EPOCHS * -(-len(rows) // BATCH_SIZE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, n_steps)
    for _ in range(N_EPOCHS):
        random.shuffle(rows)
        for start in range(0, len(rows), BATCH_SIZE):
            bags, labels = zip(*rows[start : start + BATCH_SIZE], strict=True)
            ids = torch.tensor(np.concatenate(bags).ravel())
            starts = torch.tensor(np.cumsum([0, *(bag.size for bag in bags[:-1])]))
            logits = F.embedding_bag(ids, weights, starts, mode="sum", padding_idx=0) + weights[-1]
            targets = torch.tensor(labels)
            losses = F.cross_entropy(F.pad(logits, (1, 0)), targets, reduction="none")
            # Mandarin text quotes the classics, so what looks like them isn't learnt by heart.
            loss = (losses * ~((targets == 0) & (logits[:, 1] > QUOTATION_LOGIT))).mean()
            optimizer.zero_grad()
            (loss + PENALTY * weights[:-1].square().sum()).backward()
            optimizer.step()
            schedule.step()
    rounded = (weights.detach() / WEIGHT_STEP).round().clamp(-127, 127)
    np.save(WEIGHTS_PATH, rounded.numpy().astype(np.int8))


if __name__ == "__main__":
    main()
