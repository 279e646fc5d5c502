import json

import numpy as np
import pytest
import spacy
import torch

from spacy_cscerr import ModelError
from spacy_cscerr.corpus.jsonl import write_passages
from spacy_cscerr.detection.verification.cloze import HIDDEN, Blank
from spacy_cscerr.types import Passage, TextError
from spacy_cscerr.verifiers.store import load_verifier

TYPO = "老师己经去医院检查身体。"
GAP = "老师今天参加学校的动会。"
STRAY = "老师今天给家里人写写信。"


def edits(doc):
    return [(e.start_char, e.label, e.suggestions[0]) for e in doc._.findings]


@pytest.fixture
def bert_passes(monkeypatch):
    """Makes a verifier list the length of each pass that it runs."""

    def watch(verifier):
        lengths, run = [], verifier.run

        def spy(method, *inputs):
            lengths.extend(inputs[3] if method == "forward" else ())
            return run(method, *inputs)

        monkeypatch.setattr(verifier, "run", spy)
        return lengths

    return watch


@pytest.mark.parametrize("device", [None, torch.device("cpu")], ids=["int8", "torch"])
def test_a_blank_is_filled_as_transformers_would(make_bert, device):
    from transformers import BertForMaskedLM

    verifier = load_verifier(str(folder := make_bert()), device)
    blanks = Blank(0, 2, 3), Blank(1, 0, 2, "", HIDDEN)
    answers = verifier.fill([TYPO, "我门看书"], blanks)
    rows = ["老", "师", "[MASK]", *TYPO[3:]], ["[MASK]", "[MASK]", "看", "书"]
    for blank, row in zip(blanks, rows, strict=True):
        ids = torch.tensor([[*map(verifier.id_of, ["[CLS]", *row, "[SEP]"])]])
        logits = BertForMaskedLM.from_pretrained(folder)(ids).logits[0, blank.start + 1]
        assert logits.std() > 0.3
        np.testing.assert_allclose(answers[blank], logits.log_softmax(0).detach(), atol=0.1)


def test_far_blanks_share_a_pass_and_a_repeat_costs_none(make_bert, bert_passes):
    passes = bert_passes(verifier := load_verifier(str(make_bert())))
    far, near = [Blank(0, 1, 2), Blank(0, 12, 13)], [Blank(0, 2, 3), Blank(0, 4, 5)]
    assert verifier.fill([TYPO + GAP], far).keys() == {*far} and len(passes) == 1
    assert verifier.fill([TYPO + GAP], near).keys() == {*near} and len(passes) == 3
    verifier.fill([TYPO + GAP], far)
    assert len(passes) == 3


def test_a_mask_in_the_text_is_only_text(make_bert):
    answers = load_verifier(str(make_bert())).fill(["[MASK]老师[SEP]\0"], [Blank(0, 6, 7)])
    assert [*answers] == [Blank(0, 6, 7)]


def test_the_verifier_confirms_or_dismisses_a_typo(make_bert, trusting):
    [typo] = trusting(make_bert("for", 已=9))(TYPO)._.spelling_errors
    assert (typo.start_char, typo.suggestions[0], typo.confident) == (2, "已", True)
    assert not trusting(make_bert("against", 己=9))(TYPO)._.spelling_errors


def test_it_suggests_only_what_is_like_the_written_character(make_bert, trusting):
    [typo] = trusting(make_bert(家=9, 书=12))(TYPO)._.spelling_errors
    assert typo.suggestions[0] == "家" and "书" not in typo.suggestions
    assert not typo.confident  # the lattice disagrees


def test_it_fills_a_gap_and_judges_a_stray_character(make_bert, trusting):
    assert edits(trusting(make_bert("gap", 书=12), threshold=0.1)(GAP)) == [(9, "M", "书")]
    for logit, is_sure in ((-9, True), (12, False)):
        doc = trusting(make_bert(str(logit), 写=logit))(STRAY)
        assert (doc._.corrected == STRAY.replace("写写", "写")) == is_sure


def test_clean_text_costs_no_pass(make_bert, trusting, bert_passes, lines):
    nlp = trusting(folder := make_bert())
    passes = bert_passes(load_verifier(str(folder)))
    assert not nlp(lines[0])._.findings and not passes
    assert nlp(TYPO) and passes


def test_findings_are_the_same_in_any_batch(make_bert, trusting, lines):
    nlp = trusting(folder := make_bert(已=3), threshold=0)
    texts = [line.replace("已", "己").replace("们", "门").replace("运", "") for line in lines[::7]]
    texts += ["".join(texts), "", "写"]
    together = [doc._.findings for doc in nlp.pipe(texts)]
    assert sum(map(len, together)) > 20
    for text, found in zip(texts, together, strict=True):
        load_verifier(str(folder))._states = {}
        assert nlp(text)._.findings == found


def test_components_share_a_pass_only_with_the_same_verifier(make_bert, trusting, passes):
    nlp = trusting(make_bert(书=12), threshold=0.1)
    assert edits(nlp(GAP)) == [(9, "M", "书")] and len(passes) == 1
    nlp.get_pipe("grammar_diagnoser").verifier = None
    assert edits(nlp(GAP)) == [(9, "M", "运")] and len(passes) == 3


def test_a_saved_pipeline_keeps_its_verifier(make_bert, trusting, command, write, tmp_path):
    trusting(folder := make_bert(家=9)).to_disk(tmp_path / "saved")
    assert spacy.load(tmp_path / "saved").get_pipe("spelling_detector").verifier == str(folder)
    options = "--model", tmp_path / "saved", "--format", "json", "--only", "spelling"
    record = command("check", write("a.txt", TYPO), *options, status=1).splitlines()[0]
    assert json.loads(record)["suggestions"][0] == "家"


def test_another_model_needs_calibrate_and_says_so(make_bert, load_tiny, command, tmp_path):
    nlp = load_tiny(verifier=str(folder := make_bert(已=3)))
    with pytest.raises(ModelError, match="calibrate --verifier"):
        nlp(TYPO)
    nlp.remove_pipe("grammar_diagnoser")
    nlp.to_disk(tmp_path / "model")
    marked = Passage(TYPO, [TextError(2, 3, "spelling", suggestions=["已"])])
    write_passages(tmp_path / "spelling/a.jsonl", [marked] * 200 + [Passage(TYPO)] * 300)
    command("calibrate", tmp_path / "model", tmp_path, tmp_path / "out")
    calibrated = spacy.load(tmp_path / "out")
    assert calibrated.get_pipe("spelling_detector").verifier == str(folder)
    assert calibrated(TYPO)._.spelling_errors[0].score == pytest.approx(0.4, abs=0.1)


def test_a_mild_doubt_leaves_a_sure_edit_confident(make_bert, trusting, tiny):
    [typo] = trusting(make_bert(已=6, 己=4.5))(TYPO)._.spelling_errors
    assert typo.confident and typo.score == tiny(TYPO)._.spelling_errors[0].score
