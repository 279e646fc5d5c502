"""Check a corpus on a Ray cluster: python ray_job.py INPUT OUTPUT

INPUT is JSON lines with a "text" field: a file, a folder or a bucket. OUTPUT gets the same rows
with "corrected" and "errors" added. Every node needs spacy-cscerr.
"""

import json
import sys

import ray

import spacy_cscerr


def check_batch(batch):
    texts = [text or "" for text in batch["text"].to_pylist()]
    found = list(spacy_cscerr.check_many(texts))
    corrected = list(map(spacy_cscerr.correct, texts, found, strict=True))
    # As a string, so that batches with and without errors share one schema.
    errors = [json.dumps([e.to_dict() for e in own], ensure_ascii=False) for own in found]
    return batch.append_column("corrected", [corrected]).append_column("errors", [errors])


def check_corpus(source, destination):
    rows = ray.data.read_json(source)
    # Ray gives each task one core, and the check then keeps to one thread.
    rows = rows.map_batches(check_batch, batch_size=512, batch_format="pyarrow", num_cpus=1)
    rows.write_json(destination, force_ascii=False)


if __name__ == "__main__":
    check_corpus(*sys.argv[1:])
