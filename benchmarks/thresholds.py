"""Plot precision, recall and false alarms against the threshold, and how true the scores are.

python benchmarks/thresholds.py corpus docs/images/thresholds.png

The curves are from the dev sets, on which thresholds are chosen. Calibration is checked on the
test sets, since the judges were fitted to the dev sets.
"""

import sys
from pathlib import Path

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from spacy.language import Language

from spacy_cscerr.corpus.stream import read_sets
from spacy_cscerr.pipeline.evaluation import evaluate_passages
from spacy_cscerr.pipeline.loading import error_pipes, load_pipeline
from spacy_cscerr.tokens.annotate import get_errors
from spacy_cscerr.types import Passage, Task, TextError

THRESHOLDS = [round(0.025 * step, 3) for step in range(4, 37)]
MEASURES = {"spelling": "char", "grammar": "position"}
BIN_EDGES = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
MIN_BIN = 20
CORRECT_SET = "edited"

Sets = dict[str, list[Passage]]


def plot_trade_off(nlp: Language, task: Task, sets: Sets, quality: Axes, alarms: Axes) -> None:
    for color, (name, passages) in enumerate(sets.items()):
        scores = evaluate_passages(nlp, task, passages, THRESHOLDS).values()
        style = {"color": f"C{color}"}
        alarms.plot(THRESHOLDS, [100 * s["fpr"] or np.nan for s in scores], label=name, **style)
        for key, word, line in (("p", "precision", "-"), ("r", "recall", "--")):
            values = [s[f"{MEASURES[task]}_{key}"] or np.nan for s in scores]
            if name != CORRECT_SET:
                quality.plot(THRESHOLDS, values, line, label=f"{name} {word}", **style)
    quality.set(title=f"{task.title()}: precision and recall", xlabel="threshold", ylim=(0, 1))
    alarms.set(title="Correct units with an alarm, %", xlabel="threshold", yscale="log")
    alarms.yaxis.set_major_formatter("{x:g}")
    for axes in (quality, alarms):
        axes.axvline(error_pipes(nlp)[task].threshold, color="grey", lw=1, label="default")


def claim(error: TextError, task: Task) -> tuple[object, ...]:
    """What a score is the probability of."""
    answer = error.suggestions[:1] if task == "spelling" else []
    return error.start_char, error.end_char, error.label, *answer


def plot_calibration(nlp: Language, task: Task, sets: Sets, axes: Axes) -> None:
    axes.plot((0, 1), (0, 1), color="grey", lw=1)
    others = [pipe.name for pipe in error_pipes(nlp).values() if pipe.task != task]
    for name, passages in sets.items():
        if name == CORRECT_SET:
            continue
        docs = nlp.pipe((passage.text for passage in passages), disable=others)
        scores, is_right = np.array(
            [
                (error.score, claim(error, task) in [claim(gold, task) for gold in passage.errors])
                for passage, doc in zip(passages, docs, strict=True)
                for error in get_errors(doc, task)
            ]
        ).T
        bins = np.digitize(scores, BIN_EDGES)
        points = np.array(
            [
                (scores[bins == i].mean(), is_right[bins == i].mean(), sum(bins == i))
                for i in {*bins}
            ]
        )
        gap = np.average(abs(points[:, 0] - points[:, 1]), weights=points[:, 2])
        print(f"{task}/{name}: scores are off by {gap:.3f} on average")
        axes.plot(*points[points[:, 2] >= MIN_BIN, :2].T, "o-", ms=4, label=name)
    axes.set(
        title="Share that is right, on the test sets", xlabel="score", xlim=(0, 1), ylim=(0, 1)
    )


def main(corpus: Path, output: Path) -> None:
    nlp = load_pipeline()
    figure, rows = pyplot.subplots(2, 3, figsize=(13, 7.5), layout="constrained")
    for task, (quality, alarms, calibration) in zip(error_pipes(nlp), rows, strict=True):
        plot_trade_off(nlp, task, read_sets(corpus / "dev" / task), quality, alarms)
        plot_calibration(nlp, task, read_sets(corpus / "test" / task), calibration)
    for axes in rows.flat:
        axes.grid(alpha=0.3)
        axes.legend(fontsize=8)
    figure.savefig(output, dpi=90)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
