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
