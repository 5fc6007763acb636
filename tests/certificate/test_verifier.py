import gzip
import json
import random
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from optree._recount import MOST_SETS, count_groups
from optree.certificate.verifier import claims
from optree.certificate.verifier import verify as reader
from optree.certificate.verifier.game import BUILT_IN, StatedGame
from optree.certificate.verifier.statement import NotProven
from optree.certificate.verifier.verify import verify
from optree.cli import main
from optree.errors import InputError
from optree.io.numbers import INF
from optree.model.kind import Row
from optree.model.problem import Problem
from optree.words.builtin.catalogue import NAMES
from optree.words.game import Game
from tests.brute_force import random_game
from tests.certificate.papers import records_for, saved

DATA = Path(__file__).parents[1] / "data"
SAMPLE = DATA / "certificate-v1.gz"
SAMPLE_COST = 72


def own(game):
    others = sorted(game.allowed - {*game.answers})
    return StatedGame(game.rules.name, list(game.answers), others, game.answer_weights)


@pytest.fixture
def records():
    return [json.loads(line) for line in gzip.decompress(SAMPLE.read_bytes()).splitlines()]


def test_replies_and_legal_guesses_agree_with_the_games_rules():
    games = [random_game(random.Random(seed)) for seed in range(20)]
    for game in [*games, Game.named("mastermind:3x3")]:
        second = own(game)
        for number, guess in enumerate(second.words):
            replies = [game.reply(guess, answer) for answer in game.answers]
            assert [second.spelling[code] for code in second.replies[number]] == replies
            for mode in game.rules.modes:
                for reply in set(replies):
                    every = (1 << len(second.words)) - 1
                    legal = second.flags(
                        second.still_legal(every, mode, number, second.code[reply])
                    )
                    rows = [Row(guess, reply)]
                    expected = [not game.rules.objection(word, rows, mode) for word in second.words]
                    assert legal.tolist() == expected


@pytest.mark.parametrize(("dtype", "codes"), [("u1", 243), ("u2", 6561), ("u4", 177147)])
def test_the_compiled_loop_counts_as_a_set_does(dtype, codes):
    rng = np.random.default_rng(0)
    replies = rng.integers(codes, size=(9, 700), dtype=dtype)
    sets = [np.flatnonzero(rng.random(700) < share) for share in np.linspace(0, 1, MOST_SETS)]
    counts = count_groups(replies, codes, sets, np.arange(9) < 8)
    assert counts.tolist() == [
        [*(len(set(row[some])) for row in replies[:8]), 65535] for some in sets
    ]


def test_a_game_is_named_only_for_exactly_its_lists():
    names = [name for name in NAMES if name != "nerdle-wide"]  # its table passes the limit
    assert [own(Game.named(name)).name for name in names] == list(BUILT_IN.values()) == names
    game = Game.named("mini-nerdle")
    assert StatedGame("wordle", list(game.answers[::-1]), []).name == "mini-nerdle"
    assert StatedGame("simple", list(game.answers), []).name is None
    assert StatedGame("wordle", list(game.answers[1:]), [game.answers[0]]).name is None
    assert StatedGame("wordle", list(game.answers), [], [2] + [1] * 205).name is None


def test_the_verifier_imports_nothing_else_of_optree():
    code = "import sys, optree.certificate.verifier.verify; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    ours = {name for name in modules.split() if name.startswith("optree.")}
    others = {name for name in ours if not name.startswith("optree.certificate.verifier")}
    plumbing = {"errors", "io", "io.progress", "io.running", "io.signals", "certificate.processes"}
    compiled = {"_recount", "_runtime"}  # the second is Cython's own
    assert others == {f"optree.{name}" for name in {*plumbing, "certificate", *compiled}}


def test_the_sentence_names_every_restriction(tmp_path):
    after = [("salet", "BBYBG")]
    problem = Problem(mode="hard", guess_from="answers", after=after, openers=["flint", "blunt"])
    records_for(problem, tmp_path / "c")
    assert str(verify(tmp_path / "c")).startswith(
        "For wordle (2,315 answers, 12,972 guesses) in hard mode, with the weights "
        "1,2,3,4,5,6,inf, guessing only answers, after salet:BBYBG, opening with one of "
        "blunt,flint, no tree costs less than "
    )


def test_solve_and_verify_commands(tmp_path, capsys):
    proof, tree = str(tmp_path / "c"), str(tmp_path / "tree.json")
    solve = ["solve", "--game", "mini-nerdle", "-o", tree, "--certificate", proof, "--jobs", "1"]
    assert main(solve) == 0
    capsys.readouterr()
    assert main(["verify", proof, "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert (record["valid"], record["game"], record["cost"]) == (True, "mini-nerdle", 544)

    assert main([*solve, "--max-guesses", "2"]) == 1
    assert main(["verify", proof]) == 0
    assert capsys.readouterr().out.endswith("no strategy always wins by guess 2.\n")


def test_exit_status_of_a_failed_and_of_a_damaged_certificate(records, tmp_path, capsys):
    assert main(["verify", str(saved([records[0], *records[-1:]], tmp_path / "c"))]) == 1
    assert capsys.readouterr().out.startswith("not proven: line 2 claims ")
    assert main(["verify", str(tmp_path / "missing")]) == 2
    assert main(["verify", str(SAMPLE), "--jobs", "0"]) == 2


@pytest.mark.parametrize(
    ("name", "cost", "key"),
    [("v1", SAMPLE_COST, "rows"), ("v1-traps", INF, "traps"), ("v2", Fraction(5, 2), "cores")],
)
def test_a_file_of_every_version_verifies(name, cost, key):
    path = DATA / f"certificate-{name}.gz"
    assert verify(path).cost == cost
    assert f'"{key}":'.encode() in gzip.decompress(path.read_bytes())


def test_a_fraction_is_also_shown_as_a_decimal(capsys):
    assert main(["verify", str(DATA / "certificate-v2.gz")]) == 0
    assert capsys.readouterr().out.endswith("costs that.\n5/2 is 2.5.\n")


def test_the_tree_must_be_legal_and_cost_what_is_claimed(records, tmp_path):
    header = records[0]
    with pytest.raises(NotProven, match="the tree costs"):
        verify(saved([header | {"cost": header["cost"] - 1}, *records[1:]], tmp_path / "c"))
    with pytest.raises(NotProven, match="the tree may not play"):
        verify(saved([header | {"mode": "strict"}, *records[1:]], tmp_path / "c"))


def test_a_cut_or_corrupted_file_is_refused(tmp_path):
    data, path = SAMPLE.read_bytes(), tmp_path / "c"
    for size in range(0, len(data), 7):
        path.write_bytes(data[:size])
        with pytest.raises((InputError, NotProven)):
            verify(path)
    for place in range(10, 300, 7):
        path.write_bytes(data[:place] + bytes([data[place] ^ 16]) + data[place + 1 :])
        with pytest.raises((InputError, NotProven)):
            verify(path)


@pytest.mark.parametrize(
    "junk", [None, True, -1, 1.5, 10**40, "", "x", [], [[]], ["x"], {}, {"a": 1}]
)
def test_a_value_of_the_wrong_kind_never_crashes_or_changes_the_cost(junk, records, tmp_path):
    for place in (0, 1, len(records) - 2, len(records) - 1):
        for change in [
            junk,
            *({**records[place], key: junk} for key in [*records[place], "traps", "cores", "core"]),
        ]:
            altered = [*records[:place], change, *records[place + 1 :]]
            try:
                assert verify(saved(altered, tmp_path / "c")).cost == SAMPLE_COST
            except (InputError, NotProven) as error:
                message = str(error)
                assert "\n" not in message


def test_a_later_version_is_refused(records, tmp_path):
    with pytest.raises(InputError, match="only versions 1 to 2"):
        verify(saved([records[0] | {"version": 3}], tmp_path / "c"))


@pytest.mark.parametrize(
    ("module", "limit"),
    [(reader, "LONGEST_LINE"), (reader, "LONGEST_SECTION"), (claims, "MOST_MEMORY")],
)
def test_oversized_files_are_refused(module, limit, monkeypatch):
    monkeypatch.setattr(module, limit, 100)
    with pytest.raises(InputError, match=r"line \d+: .* MB"):
        verify(SAMPLE)


def test_processes_give_the_same_verdicts(records, tmp_path):
    assert verify(SAMPLE, jobs=2).cost == SAMPLE_COST
    with pytest.raises(NotProven, match="only shown to cost"):
        verify(saved([*records, records[-1]], tmp_path / "c"), jobs=2)
    with pytest.raises(InputError, match="middle of a section"):
        verify(saved([*records, *records[1:] * 9, records[1]], tmp_path / "c"), jobs=2)


@pytest.mark.parametrize("mode", ["hard", "strict"])
@pytest.mark.parametrize("start", [["bat", "bch"], ["zzz", "bat", "bch"]])
def test_a_start_that_the_mode_forbids_proves_nothing(mode, start, records, tmp_path):
    header = records[0] | {
        "answers": ["bat", "cat", "hat", "mat"],
        "other_guesses": ["bch", "zzz"],
        "mode": mode,
        "weights": [1, 2, 3, 4, 5],
        "start": start,
        "tree": None,
        "cost": "inf",
    }
    argument = [{"rows": [["bat", "BGG"]], "bound": 1}, {"openers": ["bat"]}]
    with pytest.raises(InputError, match=f"{mode} mode forbids the start word bch"):
        verify(saved([header, *argument], tmp_path / "c"))


def test_fractions_too_long_to_print_are_refused_in_one_line(records, tmp_path, capsys):
    weights = [f"1/{10**249 + 1000 - turn}" for turn in range(30)]
    assert main(["verify", str(saved([records[0] | {"weights": weights}], tmp_path / "c"))]) == 2
    assert capsys.readouterr().err.endswith("common denominator passes 1000 digits\n")
