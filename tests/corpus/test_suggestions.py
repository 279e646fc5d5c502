import pytest

from spacy_cscerr.corpus.suggestions import recover_suggestions
from spacy_cscerr.types import TextError


@pytest.mark.parametrize(
    ("text", "errors", "correction", "expected"),
    [
        ("他是高兴", [(1, 2, "R"), (2, 2, "M")], "他很高兴", [[], ["很"]]),
        ("我穿帽子和手表", [(1, 2, "S"), (7, 7, "M")], "我戴帽子和手表了", [["戴"], ["了"]]),
        ("我走先", [(1, 3, "W"), (3, 3, "M")], "我先走了", [["先走"], ["了"]]),
        # The correction also mends a typo that nobody annotated.
        ("我门今天都非常开心地穿帽子", [(10, 11, "S")], "我们今天都非常开心地戴帽子", [["戴"]]),
        # No telling where the missing word ends and the replacement begins.
        ("我穿帽子", [(1, 1, "M"), (1, 2, "S")], "我今天戴帽子", [[], []]),
        ("我走先吧", [(1, 3, "W"), (1, 2, "S")], "我先去吧", [[], []]),
        ("我走先吧", [(1, 3, "W")], "我先去吧", [[]]),
        ("我穿帽子", [(1, 2, "S")], "我穿帽子", [[]]),
        ("我穿帽子", [(1, 2, "S")], "", [[]]),
    ],
)
def test_recovery(text, errors, correction, expected):
    found = recover_suggestions(text, [TextError(*error) for error in errors], correction)
    assert [error.suggestions for error in found] == expected
