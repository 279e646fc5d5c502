import pytest

from spacy_cscerr.errors import InputError
from spacy_cscerr.text.edits import apply_edits
from spacy_cscerr.text.term_files import read_ignore, read_replacements
from spacy_cscerr.text.terms import Terms
from spacy_cscerr.types import TextError

WRAPPED = "这一行写得很长很长，到了页边他{}\r\n\u3000{}走了。"


@pytest.mark.parametrize(
    ("pairs", "text", "corrected"),
    [
        ({"己经": "已经"}, "己经己经，己經", "已经已经，已經"),
        ({"按裝": "安裝"}, "按装软件", "安装软件"),
        ({"必需": "必须"}, "我們必需走", "我們必須走"),
        ({"必需": "必須"}, "我们必需走", "我们必须走"),
        ({"苔北": "台北"}, "我們去苔北", "我們去台北"),
        ({"软件": "程序", "軟件": "軟體"}, "软件，軟件", "程序，軟體"),
        ({"头发廊": "理发店"}, "頭髮廊", "理髮店"),
        ({"頭發": "頭髮"}, "頭發，頭髮，头发", "頭髮，頭髮，头发"),
        ({"这里": "此处"}, "這裡，這裏", "此處，此處"),
        ({"甲乙": "一", "甲乙丙": "二", "丙丁": "三"}, "甲乙丙丁甲乙", "二丁一"),
        ({"人工智": "人工智能"}, "人工智，人工智能", "人工智能，人工智能"),
        ({"git hub": "GitHub"}, "用git  hub，git hubs", "用GitHub，git hubs"),
        ({"己经": "已经"}, WRAPPED.format("己", "经"), WRAPPED.format("已", "经")),
        ({"己经": "已经"}, "自己\n\n经过", "自己\n\n经过"),
        ({"𠮷😀": ""}, "好𠮷😀\ud800", "好\ud800"),
        ({"相同": "相同"}, "相同", "相同"),
    ],
)
def test_replacements(pairs, text, corrected):
    errors = Terms(replacements=pairs).apply(text, [], "spelling")
    assert apply_edits(text, errors) == corrected and bool(errors) == (text != corrected)


@pytest.mark.parametrize(
    ("start", "end", "is_kept"),
    [(0, 1, True), (1, 1, True), (0, 2, False), (2, 2, False), (3, 4, False), (4, 4, True)],
)
def test_nothing_that_touches_the_inside_of_an_ignored_term_is_kept(start, end, is_kept):
    errors = [TextError(start, end, "S")]
    assert Terms(["张 伟国", ""]).apply("和張偉國去", errors, "S") == (errors if is_kept else [])


def test_an_ignored_term_shields_a_wrong_form_inside_it():
    errors = Terms(["登陆艇"], {"登陆": "登录"}).apply("登陆艇，登陆", [], "spelling")
    assert [error.start_char for error in errors] == [4]


def test_a_replacement_overrules_the_model():
    model = [TextError(0, 1, "spelling", 0.9, ["几"], True), TextError(2, 3, "spelling")]
    errors = Terms(replacements={"己经": "已经"}).apply("己经走", model, "spelling")
    assert errors == [TextError(0, 2, "spelling", 1.0, ["已经"], True), model[1]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize(
    "content",
    [
        "己经\t已经\r\n按装\t安装\r\n",
        "# 规则\n\n\u3000己经 → 已经 \n按装->安装",
        'sep=;\n错误;正确;\n"己经";"已经";\n;;\n按装;安装;\n',
        "House style\n\n序号\t正確\t錯誤\t备注\n\t已经\t己经\t形近\n2\t安装\t按装\t\n",
        "错误 正确\n己经 已经\n按装\t安装",
        "wrong,right\r己经, 已经\r按装，安装\r己经\u3000已经",
    ],
)
def test_replacement_files(tmp_path, content, encoding):
    (tmp_path / "pairs").write_bytes(content.encode(encoding))
    assert read_replacements(tmp_path / "pairs") == {"己经": "已经", "按装": "安装"}


@pytest.mark.parametrize("line", ["按装", "按装,", "按装,安装,备注", "己经,曾经"])
def test_a_doubtful_line_is_named(tmp_path, line):
    (tmp_path / "pairs").write_text(f"己经,已经\n{line}\n", "utf-8")
    with pytest.raises(InputError, match="pairs: line 2"):
        read_replacements(tmp_path / "pairs")


def test_ignore_files(tmp_path):
    (tmp_path / "names").write_bytes(
        '# 人名\r\n張偉 \r\n\r\n"李娜",\r\n王芳、Li Lei'.encode("big5")
    )
    assert read_ignore(tmp_path / "names") == ["張偉", "李娜", "王芳", "Li Lei"]
