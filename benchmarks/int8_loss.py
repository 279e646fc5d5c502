"""The F1 that int8 costs: each trained model in floating point, then as a CPU runs it.

python benchmarks/int8_loss.py corpus/dev training/release/model
"""

import sys
from pathlib import Path

from spacy_cscerr.corpus.jsonl import read_passages
from spacy_cscerr.detection.detector import Detector
from spacy_cscerr.models.torch_runner import TorchRunner
from spacy_cscerr.pipeline.evaluation import evaluate_passages
from spacy_cscerr.pipeline.loading import error_pipes, load_pipeline

MEASURES = {
    "spelling": ("char_f", "strict_correction_f"),
    "grammar": ("identification_f", "position_f"),
}

if __name__ == "__main__":
    folder, *models = sys.argv[1:]
    for nlp in map(load_pipeline, models):
        for task, pipe in error_pipes(nlp).items():
            in_float = Detector(pipe.checker.get_weights(), TorchRunner(pipe.checker.network))
            pipe.checker.set_weights(pipe.checker.get_weights().compact())
            detectors = in_float, pipe.checker.detector
            for file in sorted(Path(folder, task).glob("*.jsonl")):
                passages, scores = list(read_passages(file)), []
                if not any(passage.errors for passage in passages):
                    continue
                for pipe.checker.detector in detectors:
                    scores += evaluate_passages(nlp, task, passages).values()
                for measure in MEASURES[task]:
                    exact, rounded = (score[measure] for score in scores)
                    change = f"{exact:.4f} {rounded:.4f} {rounded - exact:+.4f}"
                    print(f"{file.stem:<14}{measure:<22}{change}", flush=True)
