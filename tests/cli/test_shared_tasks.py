import json
from pathlib import Path


def test_sighan_results_are_written_and_scored(cli, check, write):
    inputs = write("input.txt", "(pid=A-1)\t他己經走了。\n(NID=0002) 天氣很好。\n")
    assert check(inputs, "--format", "sighan", "-o", "result.txt").exit_code == 0
    assert Path("result.txt").read_text("utf-8") == "A-1, 2, 已\n0002, 0\n"
    truth = write("truth.txt", "A-1, 2, 已\n0002, 1, 田\n")
    scores = json.loads(cli("score", "result.txt", truth, "--format", "sighan").stdout)
    assert (scores["correction_p"], scores["correction_r"]) == (1, 0.5)


def test_cged_results_are_written_and_scored(cli, check, write):
    result = check(
        write("input.txt", "1\t他己经走了。\n2\t天气很好。\n"), "--format", "cged"
    ).stdout
    assert result == "1, 2, 3, S, 已经\n2, correct\n"
    files = write("result.txt", result), write("truth.txt", "1,\t2,\t3,\tS\n2, correct\n3, 1, 1, M")
    scored = cli("score", *files, "--format", "cged")
    assert json.loads(scored.stdout)["position_r"] == 0.5 and "no result" in scored.stderr


def test_files_of_another_kind_are_refused(cli, check, write):
    essay = write("essay.txt", "天气很好。\n")
    assert "expected `(pid=ID) text`" in check(essay, "--format", "cged").stderr
    assert cli("score", essay, essay, "--format", "cged").exit_code == 2


def test_a_damaged_character_counts_as_one(check, write):
    inputs = write("input.txt", b"1\t\xe4\xbd" + "，他己经走了。\n".encode())
    assert "--encoding utf-8" in check(inputs, "--format", "sighan").stderr
    assert check(inputs, "--format", "sighan", "--encoding", "utf-8").stdout == "1, 4, 已\n"
