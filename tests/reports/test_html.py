import shutil

import lxml.html
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_cscerr.errors import InputError
from spacy_cscerr.reports import render
from spacy_cscerr.tokens import extensions  # noqa: F401
from spacy_cscerr.types import TextError

NLP = spacy.blank("zh")
TEXT = "他己经吃饭在家了\n很有意思故事<script>document.title='run'</script>"
TYPO = TextError(1, 2, "spelling", 0.9, ["已"])
GRAMMAR = [
    TextError(1, 3, "S", 0.9, ["已经"]),
    TextError(3, 7, "W", 0.5, ["在家吃饭"]),
    TextError(5, 6, "R", 0.5, [""]),
    TextError(13, 13, "M", 0.5, ['"><img src=x>']),
]


def make_doc(text=TEXT, spelling=(TYPO,), grammar=GRAMMAR):
    doc = NLP(text)
    doc._.spelling_errors, doc._.grammar_errors = spelling, grammar
    return doc


def texts(page, path):
    return [element.text_content() for element in page.xpath(path)]


def test_marks_notes_and_counts():
    page = lxml.html.fromstring(render(make_doc(), page=True))
    assert texts(page, "//ul/li") == [
        *("spelling 1", "missing word 1", "extra word 1", "wrong word 0", "word order 1"),
        "in all 4",
    ]
    assert "".join(texts(page, "//p//mark[@class='k-W']")) == "吃饭在家"
    assert texts(page, "//ol/li/span/span")[:3] == ["己 → 已", "吃饭在家 → 在家吃饭", "delete “在”"]
    assert texts(page, "//ol/li")[0] == "1spelling 己 → 已己经 → 已经 (yǐjīng), similar shape"
    assert not page.xpath("//script | //img | //link")


def test_hidden_answers():
    page = render(make_doc(), hide_answers=True)
    assert not any(answer in page for answer in ("已", "yǐ", "在家吃饭", "delete", "src=x"))
    assert texts(lxml.html.fromstring(page), "//ol/li/span/span") == ["己", "吃饭在家", "在", ""]


def test_languages():
    assert "错别字" in render(make_doc(), lang="zh")
    assert "錯別字" in render(make_doc(), lang="zh-hant")
    with pytest.raises(InputError, match="choose en"):
        render(make_doc(), lang="fr")


def test_a_notebook_gets_a_fragment_for_any_number_of_docs():
    fragment = render([make_doc(), make_doc("很好", (), ())])._repr_html_()
    assert "<html" not in fragment and fragment.count("<article>") == 2
    assert fragment.count("No errors found") == 1


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("甲乙<&\r\n", min_size=1, max_size=12), st.data())
def test_overlapping_errors_keep_the_text_and_get_one_number_each(text, data):
    offset = st.integers(0, len(text))
    ranges = data.draw(st.lists(st.tuples(offset, offset).map(sorted), max_size=5))
    errors = [TextError(start, end, "W" if start < end else "M") for start, end in ranges]
    page = lxml.html.fromstring(render(make_doc(text, (), errors), page=True))
    shown = page.xpath("//div[@class='line']/p//text()[not(parent::sup)]")
    assert "".join(shown) == "".join(text.split())
    numbers = [str(n + 1) for n in range(len(errors))]
    assert sorted(texts(page, "//sup")) == texts(page, "//ol/li/b") == numbers


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_in_a_browser(tmp_path):
    from playwright.sync_api import sync_playwright

    path = tmp_path / "report.html"
    path.write_text(render([make_doc(), make_doc()], lang="zh", page=True), "utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert requests == [path.as_uri()] and page.title() == "批改报告"
        assert "<script>" in page.inner_text("body")
        assert all(mark.is_visible() for mark in page.locator("p mark").all())
        text, notes = (page.locator(f".line {tag}").first.bounding_box() for tag in ("p", "ol"))
        assert notes["x"] >= text["x"] + text["width"]
        assert page.pdf().count(b"/Type /Page\n") == 2
        page.set_viewport_size({"width": 360, "height": 640})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
