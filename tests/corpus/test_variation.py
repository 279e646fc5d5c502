from random import Random

from spacy_cscerr.corpus.annotation import annotated
from spacy_cscerr.corpus.variation import as_typed, mend_some
from spacy_cscerr.text.edits import apply_edits
from spacy_cscerr.types import TextError


def error(start, end, label, *suggestions, score=1.0):
    return TextError(start, end, label, score, list(suggestions))


ESSAY = annotated(
    "他是很喜看书在家，成积很好。",
    [
        error(1, 2, "R", ""),
        error(4, 4, "M", "欢"),
        error(4, 8, "W", "在家看书"),
        error(9, 11, "S", "成绩"),
    ],
)


def test_what_is_left_unmended_still_leads_to_the_correction():
    varied = [mend_some(ESSAY, Random(seed)) for seed in range(40)]
    assert {apply_edits(p.text, p.errors) for p in varied} == {"他很喜欢在家看书，成绩很好。"}
    # The M and the W touch, so neither is mended without the other.
    assert {"".join(e.label for e in p.errors) for p in varied} == {"RMWS", "RMW", "MWS", "MW"}


def test_typed_text_is_one_informal_sentence():
    typed = {as_typed("你去吗？他吃了吗？你不去吗？", Random(seed)) for seed in range(300)}
    assert {"你去不", "他吃了没", "你去吗？", "你不去吗"} <= typed
    assert not typed & {"你不去不", "你去没", "他吃了不"}
    assert as_typed("。", Random(0)) == "。"


def test_titles_labels_and_list_items_become_headings():
    text = "实施步骤：读《城南旧事》，再做调查研究、资料整理、成果展示。"
    typed = {as_typed(text, Random(seed)) for seed in range(600)}
    assert {"实施步骤", "城南旧事", "资料整理", "1.资料整理"} <= typed
    assert "成果展示" not in typed
