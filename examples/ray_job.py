"""Check a corpus on a Ray cluster: python ray_job.py INPUT OUTPUT

INPUT is JSON lines with a "text" field: a file, a folder or a bucket. OUTPUT gets the same rows
with "corrected", "errors" and "errors_per_1000" added. Every node needs spacy-cscerr.
"""

import json
import sys

import ray

from spacy_cscerr.filtering import assess


def check_batch(batch):
    results = [result.to_dict() for result in assess(t or "" for t in batch["text"].to_pylist())]
    for result in results:
        # As a string, so that batches with and without errors share one schema.
        result["errors"] = json.dumps(result["errors"], ensure_ascii=False)
    for name in ("corrected", "errors", "errors_per_1000"):
        batch = batch.append_column(name, [[result[name] for result in results]])
    return batch


def check_corpus(source, destination):
    rows = ray.data.read_json(source)
    # Ray gives each task one core, and the check then keeps to one thread.
    rows = rows.map_batches(check_batch, batch_size=512, batch_format="pyarrow", num_cpus=1)
    rows.write_json(destination, force_ascii=False)


if __name__ == "__main__":
    check_corpus(*sys.argv[1:])
