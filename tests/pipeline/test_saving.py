import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_cscerr.models import lattice
from spacy_cscerr.pipeline.assembly import assemble_pipeline, bundle_weights
from spacy_cscerr.pipeline.loading import load_pipeline
from spacy_cscerr.runtime.folders import BUNDLED

TEXT = "晚上交洁的月光照在湖面上。他们都很喜这部电影。"


def results(doc):
    spans = {key: [(s.text, s.label_) for s in group] for key, group in doc.spans.items()}
    flagged = [token.text for token in doc if token._.is_error]
    return doc._.spelling_errors, doc._.grammar_errors, doc._.corrected, spans, flagged


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    load_pipeline().to_disk(folder)  # before its first use
    return folder


def test_a_saved_pipeline_needs_no_bundle(both, saved, monkeypatch):
    expected = results(both(TEXT))
    monkeypatch.delattr(lattice, "read_bundled")
    assert results(spacy.load(saved)(TEXT)) == expected


def test_a_threshold_can_be_overridden_on_loading(saved):
    doc = spacy.load(saved, config={"components.spelling_detector.threshold": 1.0})(TEXT)
    assert not doc._.spelling_errors and doc._.grammar_errors


def test_an_assigned_threshold_is_saved(tmp_path):
    nlp = spacy.blank("zh")
    nlp.add_pipe("spelling_detector").threshold = 0.3
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path).get_pipe("spelling_detector").threshold == 0.3
    override = {"components.spelling_detector.threshold": 0.5}
    assert spacy.load(tmp_path, config=override).get_pipe("spelling_detector").threshold == 0.5


def test_sourcing_bytes_and_pickling(both, saved):
    expected = results(both(TEXT))
    source, nlp = spacy.load(saved), spacy.blank("zh")
    for name in source.pipe_names:
        nlp.add_pipe(name, source=source)
    assert results(nlp(TEXT)) == expected
    assert results(load_pipeline().from_bytes(both.to_bytes())(TEXT)) == expected
    assert results(pickle.loads(pickle.dumps(both))(TEXT)) == expected


def test_assembling_and_bundling_give_back_the_bundled_files(saved, tmp_path):
    assemble_pipeline([str(saved)], "test").to_disk(tmp_path / "pipeline")
    bundle_weights(str(tmp_path / "pipeline"), tmp_path)
    files = list(BUNDLED.glob("*.safetensors"))
    assert len(files) == 3 and sum(file.stat().st_size for file in files) < 45e6
    assert all(file.read_bytes() == (tmp_path / file.name).read_bytes() for file in files)


def test_results_survive_serialising_a_doc(both):
    doc = both(TEXT)
    stored = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    copies = [
        *DocBin().from_bytes(stored).get_docs(spacy.blank("zh").vocab),
        Doc(both.vocab).from_bytes(doc.to_bytes()),
        pickle.loads(pickle.dumps(doc)),
        doc.copy(),
    ]
    assert [results(copy) for copy in copies] == [results(doc)] * 4


def test_records_follow_their_tokens_into_other_docs(both):
    doc = both(TEXT)
    joined = Doc.from_docs([doc, doc])
    assert [e.start_char for e in joined._.spelling_errors] == [2, len(TEXT) + 3]
    assert joined._.corrected == f"{doc._.corrected} {doc._.corrected}"
    first, second = (span.as_doc(copy_user_data=True) for span in (doc[1:13], doc[13:]))
    assert first._.corrected == "上皎洁的月光照在湖面上。" and not second._.spelling_errors
    assert [e.start_char for e in second._.grammar_errors] == [5]


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_workers_agree_with_a_parent_that_has_predicted(run_python, write, start_method):
    script = f"""
import multiprocessing, spacy, torch
if __name__ == "__main__":
    multiprocessing.set_start_method({start_method!r})
    torch.set_num_threads(2)
    torch.ones(999, 999) @ torch.ones(999, 999)  # starts the thread pool that hangs a fork
    nlp = spacy.blank("zh")
    nlp.add_pipe("spelling_detector")
    nlp.add_pipe("grammar_diagnoser")
    texts = [{TEXT!r} * n for n in range(20)]
    alone, shared = (
        [(doc._.spelling_errors, doc._.grammar_errors) for doc in docs]
        for docs in (nlp.pipe(texts), nlp.pipe(texts, n_process=2, batch_size=8))
    )
    print(alone == shared, len(shared[1][0]))
"""
    assert run_python(write("job.py", script), timeout=90).strip() == "True 1"
