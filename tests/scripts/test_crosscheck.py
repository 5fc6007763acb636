import pytest

# Only flbmh tells the four answers apart. After any other opener, two guesses are too few.
ANSWERS = "fight light might sight"
TABLE = "fight Infinity 1000000000\nflbmh 2.0000 8\nlight Infinity\n"


@pytest.fixture
def crosscheck(script, tmp_path, monkeypatch):
    def crosscheck(table, *options):
        monkeypatch.chdir(tmp_path)
        for name, text in {"answers": ANSWERS, "guesses": "flbmh", "table": table}.items():
            (tmp_path / name).write_text(text if name == "table" else text.replace(" ", "\n"))
        problem = ["--answers", "answers", "--guesses", "guesses", "--max-guesses", 2]
        return script("crosscheck", "table", *problem, "--jobs", 1, "--chunk", 2, *options)

    return crosscheck


def test_a_true_table_agrees_from_best_to_worst(crosscheck):
    assert crosscheck(TABLE)[:2] == (
        0,
        "1/3 flbmh agrees: published 8, ours 8\n"
        "2/3 fight agrees: published inf, ours inf\n"
        "3/3 light agrees: published inf, ours inf\n"
        "3 openers, 2 published as infeasible: 3 agree, 0 disagree, 0 unsettled\n",
    )


@pytest.mark.parametrize("row", ["flbmh 7", "flbmh Infinity", "fight 10"])
def test_a_wrong_row_fails(crosscheck, row):
    status, output, _ = crosscheck(row)
    assert status == 1
    assert f"{row.split()[0]} DISAGREES" in output


def test_running_out_of_time_is_not_agreement(crosscheck):
    status, output, _ = crosscheck(TABLE, "--time-limit", 0)
    assert status == 1
    assert output.endswith("0 agree, 0 disagree, 3 unsettled\n")


def test_a_sample_reaches_the_worst_rows_and_resumes(crosscheck):
    _, output, _ = crosscheck(TABLE, "--sample", 2, "--skip", 1)
    assert output.startswith("2/2 ")
    assert "1 openers, 1 published as infeasible" in output


@pytest.mark.parametrize("row", ["flbmh", "zzzzz 8", "fight 9", "flbmh 2.5"])
def test_a_bad_row_is_named(crosscheck, row):
    status, _, errors = crosscheck(f"fight 9\n{row}\n")
    assert status == 2
    assert "table, line 2" in errors
