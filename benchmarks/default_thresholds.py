"""Choose a pipeline's default thresholds on the dev sets, and print its dev scores at them.

python benchmarks/default_thresholds.py corpus training/pipeline

Each is the lowest that keeps alarms on published sentences under a limit. Sentences that share
wording with the training text don't count, since they get fewer alarms than new text does.
"""

import sys
from itertools import compress
from pathlib import Path

from spacy_cscerr.corpus.ngrams import FoldedTexts, GramIndex
from spacy_cscerr.corpus.plain_text import stream_passages
from spacy_cscerr.corpus.stream import read_sets
from spacy_cscerr.pipeline.evaluation import evaluate_passages
from spacy_cscerr.pipeline.loading import error_pipes, load_pipeline
from spacy_cscerr.types import Passage

THRESHOLDS = [step / 100 for step in range(10, 61)]
ALARM_LIMITS = {"spelling": 0.01, "grammar": 0.04}
SHOWN = ("char_f", "position_f", "correction_f", "fpr", "edit_p", "n_edits")
SHARED_LENGTH = 10
CORRECT_SET = "edited"


def unseen(passages: list[Passage], text: GramIndex) -> list[Passage]:
    shares, _ = text.shares(FoldedTexts([passage.text for passage in passages]))
    return list(compress(passages, shares == 0))


def main(corpus: Path, model: str = "") -> None:
    nlp = load_pipeline(model)
    text = GramIndex(FoldedTexts(list(stream_passages(corpus / "train/text"))), SHARED_LENGTH)
    for task in error_pipes(nlp):
        sets = read_sets(corpus / "dev" / task)
        sets[CORRECT_SET] = unseen(sets[CORRECT_SET], text)
        scores = {name: evaluate_passages(nlp, task, sets[name], THRESHOLDS) for name in sets}
        alarms = scores[CORRECT_SET]
        threshold = min(t for t in THRESHOLDS if alarms[t]["fpr"] < ALARM_LIMITS[task])
        print(f"{task}: threshold {threshold}")
        for name, rows in scores.items():
            shown = (f"{key}={value:.4g}" for key, value in rows[threshold].items() if key in SHOWN)
            print(f"  {name} ({len(sets[name]):,} units):", *shown)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
