"""Check a corpus on a Ray cluster: python ray_job.py INPUT OUTPUT

INPUT is JSON lines with a "text" field: a file, a folder or a bucket. OUTPUT gets the same rows
with "corrected" and "errors" added. Every node needs spacy-cscerr.
"""

import json
import sys
from dataclasses import asdict

import ray
import spacy


class Check:
    def __init__(self):
        self.nlp = spacy.blank("zh")
        self.nlp.add_pipe("spelling_detector")
        self.nlp.add_pipe("grammar_diagnoser")

    def __call__(self, batch):
        corrected, errors = [], []
        for doc in self.nlp.pipe(text or "" for text in batch["text"].to_pylist()):
            corrected.append(doc._.corrected)
            records = [asdict(error) for error in doc._.spelling_errors + doc._.grammar_errors]
            # As a string, so that batches with and without errors share one schema.
            errors.append(json.dumps(records, ensure_ascii=False))
        return batch.append_column("corrected", [corrected]).append_column("errors", [errors])


def check_corpus(source, destination):
    rows = ray.data.read_json(source)
    # Ray gives each actor one core, and each component then keeps to one thread.
    rows = rows.map_batches(Check, batch_size=512, batch_format="pyarrow", num_cpus=1)
    rows.write_json(destination, force_ascii=False)


if __name__ == "__main__":
    check_corpus(*sys.argv[1:])
