import io
import json
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import docx
import pytest
from playwright.sync_api import expect, sync_playwright

from spacy_cscerr.server.access import Access

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")

TYPO, OTHER = "我们己经在图书馆认真地看书。", "老师今天在办公室讨论复杂的问提。"
EXTRA = "老师今天给家里人写写信。"
TEXT = ".cm-content"
MARKS, CARDS = "#editor .mark", ".card"


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, url):
    """Opens the page, which must raise no error and ask no other server for anything."""
    contexts, errors = [], []

    def open_page(address=url, **options):
        contexts.append(context := browser.new_context(**{"locale": "en-US"} | options))
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("request", lambda r: address in r.url or errors.append(r.url))
        page = context.new_page()
        page.goto(f"{address}/")
        page.wait_for_selector(".offer")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(visit):
    return visit()


def checked(page):
    page.wait_for_selector("#status[data-checked=true]")


def enter(page, text):
    page.locator(TEXT).focus()
    page.keyboard.insert_text(text)
    checked(page)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def click(page, name):
    page.get_by_role("button", name=name).first.click()


def drop(page, files):
    transfer = page.evaluate_handle(
        """(files) => {
            const transfer = new DataTransfer();
            for (const [name, bytes] of files) {
                transfer.items.add(new File([new Uint8Array(bytes)], name));
            }
            return transfer;
        }""",
        [[name, list(content.encode())] for name, content in files],
    )
    page.dispatch_event(TEXT, "dragover", {"dataTransfer": transfer})
    expect(page.locator(".drop")).to_be_visible()
    page.dispatch_event(TEXT, "drop", {"dataTransfer": transfer})


def download(page, name):
    page.click("#open-downloads")
    with page.expect_download() as started:
        page.locator("#downloads").get_by_role("button", name=name).first.click()
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def test_findings_appear_in_place_and_spare_the_caret_and_undo(page):
    enter(page, f"😀{TYPO}")
    expect(page.locator(MARKS)).to_have_text(["己"])
    page.keyboard.insert_text(OTHER)
    expect(page.locator(MARKS)).to_have_text(["己", "提"])
    page.locator(MARKS).first.click()
    expect(page.locator(".card.active .message")).to_contain_text("yǐjīng")
    click(page, "Use 已")
    expect(page.locator(TEXT)).to_have_text(f"😀{TYPO}{OTHER}".replace("己", "已"))
    checked(page)
    press(page, "Control+z")
    expect(page.locator(TEXT)).to_have_text(f"😀{TYPO}{OTHER}")
    expect(page.locator(MARKS)).to_have_text(["己", "提"])


def test_a_reply_during_composition_waits_for_its_end(page, hold):
    page.keyboard.insert_text(f"甲。{TYPO}")
    page.wait_for_selector("progress")
    sent = []
    page.on("request", lambda request: request.post_data and sent.append(request.post_data))
    ime = page.context.new_cdp_session(page)

    def compose(text):
        n = len(text)
        ime.send("Input.imeSetComposition", {"text": text, "selectionStart": n, "selectionEnd": n})

    compose("lao")
    hold.released.set()
    expect(page.locator(CARDS)).not_to_have_count(0)
    page.wait_for_timeout(500)  # longer than the pause after typing
    compose("lao'shi")
    assert page.locator(MARKS).count() == 0 and sent == []
    ime.send("Input.insertText", {"text": "老师"})
    checked(page)
    expect(page.locator(TEXT)).to_have_text(f"甲。{TYPO}老师")
    expect(page.locator(MARKS).filter(has_text="己")).to_have_count(1)
    assert sent == [f"甲。{TYPO}老师"]
    press(page, "Control+z")
    expect(page.locator(TEXT)).to_have_text(f"甲。{TYPO}")


def test_a_late_reply_lands_where_its_text_has_moved(page, hold):
    page.keyboard.insert_text(f"甲。{TYPO}")
    page.wait_for_selector("progress")
    page.route("**/page/check*", lambda route: None)  # the next check never answers
    press(page, "Control+Home")
    page.keyboard.insert_text("😀😀")
    hold.released.set()
    expect(page.locator(MARKS).last).to_have_text("己")
    page.unroute_all(behavior="ignoreErrors")


def test_by_keyboard_alone(page):
    enter(page, TYPO + OTHER + EXTRA)
    press(page, "Control+Home", "F8", "Enter", "Delete")
    expect(page.locator(".card.active")).to_contain_text("Extra word")
    press(page, "Enter", "Escape", "Control+End", "Alt+m")
    page.keyboard.insert_text("很好")
    press(page, "Enter")
    checked(page)
    expect(page.locator(TEXT)).to_have_text(
        TYPO.replace("己", "已") + OTHER + EXTRA.replace("写写", "写")
    )
    expect(page.locator(CARDS)).to_have_text([re.compile("很好")])


def test_filter_and_accept_all_sure_ones(page):
    enter(page, f"{TYPO}他说,好。他说,好。")
    page.click(".chip[data-kind=punctuation]")
    expect(page.locator(f"{MARKS}.sure")).to_have_text([",", ","])
    expect(page.locator(CARDS)).to_have_count(2)
    click(page, "Accept 2 sure")
    expect(page.locator(TEXT)).to_have_text(f"{TYPO}他说，好。他说，好。")
    expect(page.locator(MARKS)).to_have_text(["己"])
    press(page, "Control+z")
    expect(page.locator(TEXT)).to_have_text(f"{TYPO}他说,好。他说,好。")


def test_a_skip_outlasts_edits_and_a_reload(page):
    enter(page, TYPO + OTHER)
    page.locator(MARKS).first.click()
    click(page, "Skip")
    page.locator(TEXT).press("Control+Home")
    enter(page, "\n")
    page.reload()
    checked(page)
    expect(page.locator(MARKS)).to_have_text(["提"])
    page.click(".settled summary")
    click(page, "Take back")
    expect(page.locator(MARKS)).to_have_text(["己", "提"])


def test_two_tabs_keep_one_text(page, url):
    other = page.context.new_page()
    other.goto(url)
    other.wait_for_selector(".offer")
    enter(page, TYPO)
    expect(other.locator(MARKS)).to_have_text(["己"])


def test_the_ignore_list_and_the_settings_last(page, visit, tmp_path):
    enter(page, TYPO + OTHER)
    page.locator(MARKS).first.click()
    click(page, "Always ignore “己经”")
    expect(page.locator(MARKS)).to_have_text(["提"])
    assert (tmp_path / "words.txt").read_text("utf-8") == "己经\n"
    click(page, "Settings")
    click(page, "Remove 己经")
    page.fill("#word", "问提，颐和园")
    press(page, "Enter")
    expect(page.locator(MARKS)).to_have_text(["己"])
    with page.expect_request(re.compile("profile=learner")):
        page.check("[value=learner]")
    page.route("**/page/check*", lambda route: route.fulfill(body='{"problem": "noModel"}\n'))
    with page.expect_request(re.compile("thorough=true")):
        page.check("#thorough")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Switch off the thorough mode")
    click(page, "Settings")
    expect(page.locator("[value=learner]")).to_be_checked()
    expect(page.locator(".words li")).to_have_text(["问提", "颐和园"])


def test_the_thorough_mode_says_that_it_downloads(page):
    enter(page, TYPO)
    page.evaluate(
        """() => {
            const start = (stream) => stream.enqueue(new TextEncoder().encode(line));
            const [line, real] = ['{"progress": "preparing"}\\n', fetch];
            window.fetch = async (path, options) => path.includes("thorough=true")
                ? new Response(new ReadableStream({ start })) : real(path, options);
        }"""
    )
    click(page, "Settings")
    expect(page.locator("#settings")).to_contain_text("412 MB")
    page.check("#thorough")
    expect(page.locator("#settings .preparing")).to_contain_text("412 MB")
    press(page, "Escape")
    expect(page.locator("#toolbar .preparing")).to_be_visible()


def test_a_class_from_dropping_to_downloading(page):
    essay = f"😀\r\n{TYPO}\r\n{OTHER}\r\n{EXTRA}"
    drop(page, [("2.docx", "damaged"), ("1.txt", essay), ("10.md", OTHER), ("10.md", TYPO)])
    expect(page.locator(".files .name")).to_have_text(["1.txt", "2.docx", "10 (2).md", "10.md"])
    expect(page.locator(MARKS)).to_have_text(["己", "提", "写"])
    press(page, "F8", "Enter", "Delete", "Delete", "Control+z", "Alt+m")
    page.keyboard.insert_text("<b>注意</b>")
    click(page, "Save")
    click(page, "Next file")
    expect(page.get_by_role("alert")).to_contain_text("It can’t be read")
    click(page, "Previous file")
    expect(page.locator(".batch")).to_have_count(0)
    page.reload()
    expect(page.locator(".inserted")).to_have_text("已")
    assert download(page, "Corrected file") == (
        "1.corrected.txt",
        essay.replace("己", "已").encode(),
    )
    comments = [c.text for c in docx.Document(io.BytesIO(download(page, "Word copy")[1])).comments]
    assert len(comments) == 3 and "<b>注意</b>" in comments[-1] and "题" not in "".join(comments)
    assert "&lt;b&gt;注意" in download(page, "Printable report")[1].decode()
    summary = download(page, "Class summary")[1].decode()
    assert "10 (2).md" in summary and "1.txt" in summary
    assert len(download(page, "Spreadsheet")[1].splitlines()) == 4
    assert len(ZipFile(io.BytesIO(download(page, "All Word copies")[1])).namelist()) == 3
    click(page, "Remove all files")
    expect(page.locator(".files li")).to_have_count(0)
    click(page, "Undo")
    expect(page.locator(".files li")).to_have_count(4)


def test_a_dropped_folder(page, write):
    write("class/~$lock.docx", "")
    write("class/late/2.txt", OTHER)
    data = {"items": [], "files": [str(write("class/1.txt", TYPO).parent)], "dragOperationsMask": 1}
    mouse = page.context.new_cdp_session(page)
    for step in "dragEnter", "dragOver", "drop":
        mouse.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 400, "data": data})
    expect(page.locator(".files .name")).to_have_text(["1.txt", "2.txt"])
    expect(page.locator(MARKS)).to_have_text(["己"])


def test_a_long_job_shows_progress_and_typing_goes_on(page, hold, lines):
    drop(page, [("long.txt", "\n\n".join([*lines, "甲" + "".join(lines[:5])]))])
    expect(page.locator(".batch")).to_contain_text("0 of 1 checked")
    expect(page.locator("#welcome")).to_contain_text(re.compile(r"Checking… \d+%"))
    click(page, "My text")
    enter(page, TYPO)
    expect(page.locator(MARKS)).to_have_text(["己"])
    hold.released.set()
    expect(page.locator(".batch")).to_have_count(0)


def test_text_stays_text(page):
    markup = "<img src=x onerror=alert(1)>"
    drop(page, [(f"{markup}.txt", markup + TYPO)])
    expect(page.locator(TEXT)).to_have_text(markup + TYPO)
    expect(page.locator("#toolbar h2")).to_have_text(f"{markup}.txt")
    assert page.locator("img").count() == 1  # the logo


def test_checking_resumes_when_the_server_is_back(page):
    page.context.set_offline(True)
    page.keyboard.insert_text(TYPO)
    expect(page.get_by_role("alert")).to_contain_text("isn’t answering")
    page.context.set_offline(False)
    expect(page.locator(MARKS)).to_have_text(["己"])
    expect(page.get_by_role("alert")).to_have_count(0)


def test_clearing_can_be_undone_and_typed_text_downloaded(page):
    enter(page, TYPO)
    click(page, "Clear the text")
    click(page, "Undo")
    checked(page)
    assert download(page, "Corrected file") == ("My text.corrected.txt", TYPO.encode())
    assert "己 → 已" in download(page, "Printable report")[1].decode()


@pytest.mark.parametrize(
    ("locale", "sample", "title"),
    [
        ("zh-CN", "试试示例", "中文校对"),
        ("zh-HK", "試試範例", "中文校對"),
        ("de", "Try a sample", "Chinese Proofreader"),
    ],
)
def test_on_a_phone_in_the_browsers_language(visit, locale, sample, title):
    page = visit(locale=locale, viewport={"width": 360, "height": 640}, has_touch=True)
    page.get_by_role("button", name=sample).tap()
    page.locator(MARKS).first.tap()
    expect(page.locator(".card.active .skip")).to_be_in_viewport(ratio=1)
    expect(page.locator(".mark.active")).to_be_in_viewport()
    assert page.title() == title and page.evaluate("document.documentElement.scrollWidth") <= 360
    page.tap("#header .narrow")
    expect(page.locator("#documents .add")).to_be_in_viewport()


def test_every_language_has_every_string(page):
    keys = page.evaluate(
        """async () => {
            const { STRINGS } = await import("./static/language.js");
            return JSON.stringify(Object.values(STRINGS).map(Object.keys));
        }"""
    )
    first, *others = json.loads(keys)
    assert others == [first, first]


def test_behind_a_token(serve, visit):
    access = Access("a-token-for-the-tests")
    page = visit(str(serve(access).base_url).rstrip("/") + access.prefix)
    enter(page, TYPO)
    expect(page.locator(MARKS)).to_have_text(["己"])


def test_a_page_of_another_origin_changes_nothing(serve, browser, client, url):
    other = str(serve().base_url).rstrip("/")
    with browser.new_context(bypass_csp=True) as context:
        page = context.new_page()
        page.goto(f"{other}/health")
        with page.expect_response(re.compile("words/add")) as sent:
            page.evaluate(
                """(url) => fetch(url, {method: "POST", mode: "no-cors", body: "word=ab"})
                    .catch(String)""",
                f"{url}/v2/words/add",
            )
        assert sent.value.status == 403
    assert client.get("/api/words").json() == {"words": []}
