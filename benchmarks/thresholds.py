"""What each threshold gives on the dev sets, under each profile.

python benchmarks/thresholds.py corpus/dev [VERIFIER]
"""

import sys
from pathlib import Path

from spacy_cscerr.corpus.jsonl import read_task_sets
from spacy_cscerr.detection.engine import bundled_detector, conclude, read_texts
from spacy_cscerr.metrics.evaluation import MAIN_MEASURES, evaluate
from spacy_cscerr.types import PROFILES
from spacy_cscerr.verifiers.store import load_verifier

THRESHOLDS = (0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.7)

if __name__ == "__main__":
    detector = bundled_detector()
    for name in sys.argv[2:]:
        detector = detector.with_verifier(load_verifier(name))
    print(f"{'':42}", *(f"{threshold:6}" for threshold in THRESHOLDS))
    for task, name, passages in read_task_sets(Path(sys.argv[1])):
        texts, lowest = [passage.text for passage in passages], {task: min(THRESHOLDS)}
        analyses = [own for own, _ in read_texts(texts, detector, lowest)]
        measure = MAIN_MEASURES[task] if any(p.errors for p in passages) else "fpr"
        for profile in PROFILES:
            found = conclude(texts, analyses, detector, lowest, profile)
            scores = (evaluate(found, task, passages, x)[measure] for x in THRESHOLDS)
            print(f"{task:9}{name:10}{profile:11}{measure:12}", *(f"{x:6.3f}" for x in scores))
