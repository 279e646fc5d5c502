import json
import subprocess
import sys
from compression import bz2, gzip, lzma, zstd
from pathlib import Path

import pytest

from spacy_cscerr.filtering import lines
from spacy_cscerr.filtering.assessment import Entry, assess_entries

CODECS = {"gz": gzip, "bz2": bz2, "xz": lzma, "zst": zstd}
WRONG, RIGHT = (
    '{"id": 1, "text": "他己经走了"}\n',
    '{"id": 2, "text": "今天天气很好，我们去公园。"}\n',
)


@pytest.fixture
def run(cli, model_finds):
    model_finds({"己": "已"})
    return lambda *args, **options: cli("filter", *args, **options)


def records(data):
    return [json.loads(line) for line in data.splitlines()]


def ids(data):
    return [record["id"] for record in records(data)]


def test_results_are_added(run):
    result = run(input=WRONG + RIGHT + '{"text": null}')
    wrong, right, empty = (record["cscerr"] for record in records(result.stdout))
    assert (wrong["corrected"], wrong["errors_per_1000"]) == ("他已经走了", 200)
    assert [(e["start_char"], e["rule"]) for e in wrong["errors"]] == [(1, "typo")]
    assert right["errors"] == [] and empty == {"errors": [], "corrected": "", "errors_per_1000": 0}
    assert (result.exit_code, result.stderr) == (0, "3 records: 3 kept, 0 dropped, 0 bad.\n")


def test_records_are_kept_by_their_rate(run, write):
    write("a.jsonl", WRONG + RIGHT)
    assert ids(run("a.jsonl", "--max-rate", 0, "--dropped", "d.jsonl").stdout) == [2]
    assert ids(Path("d.jsonl").read_bytes()) == [1]
    assert ids(run("a.jsonl", "--max-rate", 200).stdout) == [1, 2]
    assert ids(run("a.jsonl", "--min-rate", 200).stdout) == [1]
    assert run("a.jsonl", "--max-rate", "nan").exit_code == 2


def test_the_other_fields_keep_their_very_bytes(run):
    start = (
        f'{{"n":{"9" * 5000}, "x": 1.10, "y":1e999, "n": NaN, "errors": 1, "\\u0063scerr": {{}},'
        '"m": [{"c": "\\u4ed6己\\ud800\\u2028"}] '
    )
    result = run("--field", "m.0.c", input=start + "} \r\n")
    assert result.stdout.startswith(start + ', "cscerr_2": {') and "cscerr_2" in result.stderr
    [line] = result.stdout.splitlines()
    assert json.loads(line, parse_int=str)["cscerr_2"]["corrected"] == "他已\ud800\u2028"


def test_markup_is_left_alone(run):
    [record] = records(run("--type", "html", input='{"text": "<pre>己</pre>他己走"}').stdout)
    assert record["cscerr"]["corrected"] == "<pre>己</pre>他已走"


@pytest.mark.parametrize("suffix", CODECS)
def test_compression_in_and_out(suffix, run, write):
    codec = CODECS[suffix]
    joined = codec.compress(WRONG.encode()) + codec.compress(RIGHT.encode())
    assert (
        run(write("misnamed.jsonl", joined), "-", "-o", f"o.{suffix}", input=joined).exit_code == 0
    )
    assert ids(codec.decompress(Path(f"o.{suffix}").read_bytes())) == [1, 2, 1, 2]


@pytest.mark.parametrize("suffix", CODECS)
def test_a_cut_file_costs_only_its_end(suffix, run, write):
    codec = CODECS[suffix]
    cut = codec.compress(WRONG.encode() * 3) + codec.compress(RIGHT.encode())[:25]
    result = run(write("cut", cut), write("b.jsonl", RIGHT), "--compress", "gzip")
    assert ids(gzip.decompress(result.stdout_bytes)) == [1, 1, 1, 2]
    assert result.exit_code == 2 and "cut: damaged or cut short" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_encodings(encoding, run):
    text = (WRONG + "\n" + RIGHT).replace("\n", "\r\n")
    assert run(input=text.encode(encoding)).stdout == run(input=WRONG + RIGHT).stdout != ""


def test_a_bad_record_costs_only_itself(run, monkeypatch):
    monkeypatch.setattr(lines, "MAX_CHARACTERS", 300_000)
    bad = [b"{", b"[1]", b'{"text": 1}', b"{}", b'{"text": "\xe4\xbd"}', b"[" * 200_000]
    bad = b"\n".join([*bad, b" " * 700_000 + b"{}", *[b"x"] * 30, b""])
    result = run("--bad", "bad.txt", input=bad + WRONG.encode() + bad + RIGHT.encode())
    assert (result.exit_code, ids(result.stdout)) == (1, [1, 2])
    assert Path("bad.txt").read_bytes() == bad * 2
    assert result.stderr.endswith("76 records: 2 kept, 0 dropped, 74 bad.\n")
    assert "<stdin>:8: not JSON" in result.stderr and result.stderr.count("\n") == 22


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o a.jsonl --overwrite", "one of the inputs"),
        ("--bad link --overwrite", "one of the inputs"),
        ("--ignore old --dropped old --overwrite", "one of the inputs"),
        ("-o old", "--overwrite"),
        ("-o new --dropped ./new", "two outputs"),
        ("--dropped -", "two outputs"),
        ("missing -o new", "no such file"),
        (". -o new", "is a folder"),
        ("--field body -o old --overwrite", "no field 'body' among id, text"),
    ],
)
def test_nothing_is_lost(arguments, message, run, write):
    Path("link").hardlink_to(write("a.jsonl", WRONG))
    write("old", "旧\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run("a.jsonl", *arguments.split())
    assert result.exit_code == 2 and message in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


COMMAND = [sys.executable, "-m", "spacy_cscerr", "filter", "--only", "rules"]


def test_redirections_cannot_reach_the_input(write):
    path = write("a.jsonl", WRONG)
    with path.open("rb") as reading, path.open("ab") as appending:
        assert subprocess.run([*COMMAND, "-o", path, "--overwrite"], stdin=reading).returncode == 2
        assert subprocess.run([*COMMAND, path], stdout=appending).returncode == 2
    assert path.read_text("utf-8") == WRONG


def test_jobs_give_the_same_output(cli, write):
    rows = ({"id": i, "text": "他来了,我走了。" * (i % 3) + "好" * 200} for i in range(600))
    path = write("a.jsonl", "\n".join(map(json.dumps, rows)))
    output = subprocess.run([*COMMAND, path, "-j", "2"], capture_output=True, check=True).stdout
    assert output == cli("filter", "--only", "rules", path).stdout_bytes
    assert ids(output) == list(range(600)) and records(output)[1]["cscerr"]["errors"]


def test_few_huge_records_wait_at_a_time():
    entries = iter([Entry("好", load=1_000_000) for _ in range(100)])
    next(assess_entries(entries, lambda batches: ([[] for _ in own] for own in batches)))
    assert len(list(entries)) > 90
