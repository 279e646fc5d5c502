import pytest

from spacy_cscerr.errors import InputError
from spacy_cscerr.text.term_files import read_ignore, read_replacements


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


def test_replacement_files_are_merged_unless_they_disagree(tmp_path):
    for name, content in {
        "a": "己经,已经",
        "b": "按装,安装\n己经,已经",
        "c": "\n己经,曾经",
    }.items():
        (tmp_path / name).write_text(content, "utf-8")
    assert read_replacements() == {}
    assert read_replacements(tmp_path / "a", tmp_path / "b") == {"己经": "已经", "按装": "安装"}
    with pytest.raises(
        InputError, match=r"c: line 2: 己经 → 曾经, but .*a: line 1 has 己经 → 已经"
    ):
        read_replacements(tmp_path / "a", tmp_path / "c")


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "list").write_text(content, "utf-8")
        return tmp_path / "list"

    return save


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("错误写法", "正确写法"),
        ("錯誤用詞", "正確用詞"),
        ("常见错别字", "规范字"),
        ("误", "正"),
        ("原文", "建議"),
        ("修改前", "修改后"),
        ("不推荐", "推荐"),
        ("不正确的写法", "应改为"),
        ("禁用詞", "建議用語"),
        ("查找内容", "替换为"),
        ("旧称", "新称"),
        ("错误（请勿使用）", "正确（必填）"),
        ("錯誤 Wrong", "正確 Correct"),
        ("Incorrect spelling", "Correct spelling"),
        ("wrong_form", "rightForm"),
        ("Don't use", "Use"),
        ("Avoid", "Preferred term"),
        ("typo", "fix"),
        ("Find", "Replace with"),
        ("old", "new"),
        ("source", "target"),
        ("❌", "✅"),
    ],
)
def test_a_header_is_followed_in_either_order(saved, wrong, right):
    for content in (f"{wrong},{right}\n按装,安装", f"{right},{wrong}\n安装,按装"):
        assert read_replacements(saved(content)) == {"按装": "安装"}


@pytest.mark.parametrize(
    "content",
    [
        "# 正确 → 错误\n安装 → 按装",
        "#,正确,错误\n1,安装,按装",
        "# wrong, right\n正确,错误\n安装,按装",
        "Term,Replacement\n按装,安装",
        "词语,正确写法\n按装,安装",
        "# Fix typos\n# 推荐 用词\n按装 安装",
        "Fix typos\nwrong,right\n按装,安装",
        "用词表\n正确 错误\n安装 按装",
        "正确,错误\n安装,按装\n正确,错误\n安装,按装",
        "词语,错误类型,正确写法,错误写法,修改说明\n动词,同音,安装,按装,无",
    ],
)
def test_a_header_is_told_from_titles_and_notes(saved, content):
    assert read_replacements(saved(content)) == {"按装": "安装"}


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("台湾用语,大陆用语", 1),
        ("繁體,簡體", 1),
        ("Column1,Column2", 1),
        ("正确,学生写的", 1),
        ("House term,Seen in drafts", 1),
        ("推荐,标准", 1),
        ("版本,第二版\n正确,错误", 2),
        ("错误,正确\n己经,已经\n正确,错误", 3),
        ("己经,已经\n# 正确,错误", 2),
    ],
)
def test_a_header_that_cannot_be_followed_is_refused(saved, content, line):
    with pytest.raises(InputError, match=f"line {line}: .* looks like a header"):
        read_replacements(saved(f"{content}\n安装,按装"))


@pytest.mark.parametrize(
    "pair",
    ["错物,错误", "正却,正确", "建意,建议", "rong,wrong", "文子,文字", "名子,名字", "形势,形式"],
)
def test_a_pair_that_resembles_a_header_is_a_pair(saved, pair):
    assert read_replacements(saved(pair)) == dict([pair.split(",")])


@pytest.mark.parametrize(
    ("line", "terms"),
    [
        ("张伟国 李小娜\u3000王芳", ["张伟国", "李小娜", "王芳"]),
        ("New York", ["New York"]),
        ("颐和园 New York 卡拉OK, 王芳 李娜", ["颐和园", "New York", "卡拉OK", "王芳", "李娜"]),
        ("张\u3000伟 李小娜 王  芳 刘 洋", ["张 伟", "李小娜", "王 芳", "刘 洋"]),
        ("张 伟国、欧阳 修、A 股", ["张 伟国", "欧阳 修", "A 股"]),
    ],
)
def test_spaces_in_an_ignore_list(saved, line, terms):
    assert read_ignore(saved(line)) == terms
