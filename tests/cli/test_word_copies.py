from pathlib import Path

import docx
import pytest


@pytest.fixture
def essay(cli):
    word = docx.Document()
    word.add_paragraph("标题")
    word.add_table(1, 2).cell(0, 1).text = "他己经走了"
    Path("essays").mkdir()
    word.save("essays/a.docx")
    return Path("essays/a.docx")


def comments(path):
    return [comment.text for comment in docx.Document(path).comments]


def test_lines_count_paragraphs(found, essay):
    assert [(e["line"], e["column"]) for e in found(essay)] == [(3, 2)]


def test_the_copy_lies_beside_the_original_and_is_never_overwritten(check, essay):
    before = essay.read_bytes()
    assert check("essays", "--format", "docx", "--lang", "zh").exit_code == 1
    again = check("essays", "--format", "docx")
    assert again.exit_code == 2 and again.stderr.count("already exists") == 1
    assert comments("essays/a.commented.docx") == ["错别字：己经 → 已经（yǐjīng），形近"]
    assert essay.read_bytes() == before


def test_output_names_a_file_or_a_folder(check, essay):
    check(essay, "-o", "copy.docx")
    check(essay, "--format", "docx", "-o", "marked")
    assert comments("copy.docx") == comments("marked/a.commented.docx") != []
    assert "one of the inputs" in check(essay, "-o", essay).stderr


def test_a_corpus_takes_no_comments_and_word_files_no_fixes(check, write, essay):
    assert "no Word copy" in check(write("a.jsonl", '{"text": "好"}'), "--format", "docx").stderr
    before = essay.read_bytes()
    assert "not fixed" in check(essay, "--fix").stderr and essay.read_bytes() == before


def test_output_replaces_only_an_untouched_copy(check, essay):
    docx.Document().save("clean.docx")
    assert check("clean.docx", "-o", "essays/copy.docx").exit_code == 0
    assert check(essay, "-o", "essays/copy.docx").exit_code == 1
    assert check("essays").stderr == "1 error in 1 file.\n"
    docx.Document("essays/copy.docx").save("essays/copy.docx")
    assert check("essays").stderr.endswith("2 errors in 2 files.\n")
    for path in map(Path, ("clean.docx", "essays/copy.docx")):
        before = path.read_bytes()
        assert check(essay, "-o", path).exit_code == 2 and path.read_bytes() == before


def test_namesakes_keep_their_folders(check, write, essay):
    for name in ("essays/late/A.docx", "others/a.docx"):
        write(name, essay.read_bytes())
    assert check("essays", "others", "--format", "docx", "-o", "marked").exit_code == 1
    for name in ("essays/a", "essays/late/A", "others/a"):
        assert len(comments(f"marked/{name}.commented.docx")) == 1


def test_the_diff_leaves_out_word_files_as_the_fix_does(check, essay):
    result = check(essay, "--diff")
    assert (result.exit_code, result.stdout) == (1, "") and "--format docx" in result.stderr
