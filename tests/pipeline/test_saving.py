import json
import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_cscerr.detection import statistics
from spacy_cscerr.models import lattice
from spacy_cscerr.pipeline.loading import load_pipeline
from spacy_cscerr.runtime.folders import BUNDLED, read_bundled, read_folder

TEXT = "老师己经去医院检查身体。这些学生今天参加学校的动会。"


def results(doc):
    spans = {key: [(s.text, s.label_) for s in group] for key, group in doc.spans.items()}
    flagged = [token.text for token in doc if token._.is_error]
    return doc._.spelling_errors, doc._.grammar_errors, doc._.corrected, spans, flagged


def test_a_saved_pipeline_needs_no_bundle_and_no_error_tables(tiny, tiny_path, run_python):
    code = f"""
import json, sys, spacy
from spacy_cscerr.runtime import folders
folders.BUNDLED = folders.BUNDLED / "absent"
found = spacy.load({str(tiny_path)!r})({ascii(TEXT)})._.findings_json
print(json.dumps([found, "spacy_cscerr.noise" in sys.modules]))
"""
    assert json.loads(run_python("-c", code)) == [tiny(TEXT)._.findings_json, False]


def test_a_pipeline_saved_before_its_first_use_keeps_the_weights_of_that_day(
    tiny_folder, tmp_path, monkeypatch
):
    nlp = spacy.blank("zh")
    nlp.add_pipe("spelling_detector", config={"threshold": 0})
    nlp.to_disk(tmp_path)
    expected = results(nlp("他迫不急待地走了，我门也走了。"))
    for module in (lattice, statistics):
        monkeypatch.setattr(module, "read_bundled", lambda: read_folder(tiny_folder))
    assert (
        expected[0] and results(spacy.load(tmp_path)("他迫不急待地走了，我门也走了。")) == expected
    )


def test_a_threshold_can_be_overridden_on_loading(tiny_path):
    doc = spacy.load(tiny_path, config={"components.spelling_detector.threshold": 1.0})(TEXT)
    assert not doc._.spelling_errors and doc._.grammar_errors


@pytest.mark.parametrize(
    ("name", "assigned", "other"), [("threshold", 0.3, 0.5), ("profile", "learner", "published")]
)
def test_an_assigned_setting_is_saved_and_can_be_overridden(
    load_tiny, tmp_path, name, assigned, other
):
    def setting(nlp):
        return getattr(nlp.get_pipe("spelling_detector"), name)

    nlp = load_tiny()
    setattr(nlp.get_pipe("spelling_detector"), name, assigned)
    nlp.to_disk(tmp_path)
    assert setting(spacy.load(tmp_path)) == assigned
    assert setting(load_tiny().from_bytes(nlp.to_bytes())) == assigned
    override = {f"components.spelling_detector.{name}": other}
    assert setting(spacy.load(tmp_path, config=override)) == other


def test_bytes_and_pickling(tiny, tiny_folder):
    expected = results(tiny(TEXT))
    assert results(load_pipeline(str(tiny_folder)).from_bytes(tiny.to_bytes())(TEXT)) == expected
    assert results(pickle.loads(pickle.dumps(tiny))(TEXT)) == expected


def test_assembling_and_bundling_give_back_a_networks_files(command, tiny_folder, tmp_path):
    command("assemble", tmp_path / "pipeline", tiny_folder)
    command("bundle", tmp_path / "pipeline", tmp_path)
    files = list(tiny_folder.iterdir())
    assert len(files) == 4
    assert all(file.read_bytes() == (tmp_path / file.name).read_bytes() for file in files)


def test_one_component_cannot_be_bundled(command, load_tiny, tmp_path):
    nlp = load_tiny()
    nlp.remove_pipe("grammar_diagnoser")
    nlp.to_disk(tmp_path / "one")
    assert "needs both" in command("bundle", tmp_path / "one", tmp_path / "out", status=2)


def test_the_bundled_weights_are_complete_and_fit_a_wheel():
    weights = read_bundled()
    assert weights.graphs and {*weights.meta["profiles"]} == {"spelling", "grammar"}
    assert sum(file.stat().st_size for file in BUNDLED.glob("*.safetensors")) < 58e6


def test_results_survive_serialising_a_doc(tiny):
    doc = tiny(TEXT)
    stored = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    copies = [
        *DocBin().from_bytes(stored).get_docs(spacy.blank("zh").vocab),
        Doc(tiny.vocab).from_bytes(doc.to_bytes()),
        pickle.loads(pickle.dumps(doc)),
        doc.copy(),
    ]
    assert [results(copy) for copy in copies] == [results(doc)] * 4


def test_records_follow_their_tokens_into_other_docs(tiny):
    doc = tiny(TEXT)
    joined = Doc.from_docs([doc, doc])
    assert [e.start_char for e in joined._.spelling_errors] == [2, len(TEXT) + 3]
    assert joined._.corrected == f"{doc._.corrected} {doc._.corrected}"
    first, second = (span.as_doc(copy_user_data=True) for span in (doc[1:12], doc[12:]))
    assert first._.corrected == "师已经去医院检查身体。" and not second._.spelling_errors
    assert [e.start_char for e in second._.grammar_errors] == [11]


@pytest.mark.parametrize("start_method", ["fork", "forkserver", "spawn"])
def test_workers_agree_with_a_parent_that_has_predicted(run_python, write, tiny_path, start_method):
    script = f"""
import multiprocessing, spacy, torch
if __name__ == "__main__":
    multiprocessing.set_start_method({start_method!r})
    torch.set_num_threads(2)
    torch.ones(999, 999) @ torch.ones(999, 999)  # starts the thread pool that hangs a fork
    nlp = spacy.load({str(tiny_path)!r})
    texts = [{TEXT!r} * n for n in range(20)]
    alone, shared = (
        [(doc._.spelling_errors, doc._.grammar_errors) for doc in docs]
        for docs in (nlp.pipe(texts), nlp.pipe(texts, n_process=2, batch_size=8))
    )
    print(alone == shared, len(shared[1][0]))
"""
    assert run_python(write("job.py", script), timeout=90).strip() == "True 1"
