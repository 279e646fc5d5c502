import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from spacy_cscerr.cache import documents, fingerprints, store
from spacy_cscerr.cache.documents import DocumentCache
from spacy_cscerr.cache.store import Store, key_of
from spacy_cscerr.documents.text import prose_finder
from spacy_cscerr.proofreading import finder


@pytest.fixture
def folder(tmp_path_factory, monkeypatch):
    monkeypatch.delenv("CSCERR_NO_CACHE")
    monkeypatch.setenv("CSCERR_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setattr(fingerprints, "PACKAGE", tmp_path_factory.mktemp("package"))
    return store.default_folder()


@pytest.fixture
def page(write, lines):
    text = "\n\n".join(lines[:40]).replace("已经", "己经").replace("问题", "**问提**")
    return write("a.md", f"# 标题\n\n{text}\n\n<!-- 这是一句没有读的话。 -->")


@pytest.fixture
def run(cli, folder, tiny_engine):
    return lambda *options: cli("check", "--format", "json", *options).output


def test_a_second_run_needs_no_network_and_no_parser(run, page, monkeypatch):
    first = run(page)
    assert first.count('"typo"') > 5 and first == run(page, "--no-cache")
    monkeypatch.setattr(finder, "bundled_detector", None)
    monkeypatch.setattr(documents, "prose_finder", None)
    assert run(page) == first


def test_an_edit_or_other_settings_cost_only_new_windows(run, page, write, passes):
    run(page)
    added = "我门明年春天给家里人写写信。"
    write(page, f"{added}\n\n{page.read_text('utf-8')}")
    passes.clear()
    variants = [], ["--profile", "learner"], ["--threshold", 0.99], ["--lang", "zh"]
    variants += (["--ignore", write("terms", "己经")], ["--type", "text"])
    cached = [run(page, *options) for options in variants[:-1]]
    assert passes == [added]
    cached.append(run(page, *variants[-1]))
    assert cached == [run(page, *options, "--no-cache") for options in variants]
    assert len(set(cached)) == len(variants)


def test_other_code_or_weights_start_anew(run, page, passes):
    run(page)
    n_first = len(passes)
    (fingerprints.PACKAGE / "weights").write_text("new")
    run(page)
    assert len(passes) == 2 * n_first > 0


def test_it_is_private_and_holds_no_readable_text(run, page, folder):
    run(page)
    assert os.name != "posix" or folder.stat().st_mode & 0o777 == 0o700
    assert (folder / ".gitignore").read_text() == "*\n"
    assert "己经".encode() not in (folder / "results.sqlite").read_bytes()


@pytest.mark.parametrize("damage", ["not a database", "values", "cut short", "no folder"])
def test_damage_changes_nothing(run, page, folder, damage, monkeypatch):
    first, path = run(page), folder / "results.sqlite"
    if damage == "values":
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("UPDATE entries SET value = randomblob(60)")
    elif damage == "no folder":
        monkeypatch.setenv("CSCERR_CACHE_DIR", str(path))
    else:
        path.write_bytes(path.read_bytes()[:9000] if damage == "cut short" else b"x" * 9000)
    assert run(page) == run(page) == first


def test_one_that_cannot_be_written_is_still_read(folder, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE", 0)
    with (
        closing(Store(folder)) as own,
        closing(sqlite3.connect(folder / "results.sqlite")) as other,
    ):
        own.put(b"old", 1)
        other.execute("BEGIN IMMEDIATE")
        own.put(b"new", 2)
        assert own.get_many([b"old", b"new"]) == [1, None]


def test_it_is_bounded_under_several_writers(folder):
    def fill(name):
        with closing(Store(folder, max_bytes=100_000)) as own:
            for i in range(100):
                own.put(key_of(name, i), value := os.urandom(1000).hex())
                assert own.get(key_of(name, i)) in (value, None)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(fill, "ab"))
    assert 20_000 < (folder / "results.sqlite").stat().st_size <= 100_000


def test_prose_comes_back_whole(folder):
    text = "# 标题\n\n他`x`己经[走了](a)。<!-- 注释在这里，很长。 -->\n\n| 甲 | &amp; |\n|-|-|\n"
    with closing(Store(folder)) as own:
        find = DocumentCache(own).prose_finder("markdown")
        assert list(find(text)) == list(find(text)) == list(prose_finder("markdown")(text))
