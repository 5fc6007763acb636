import json
import subprocess
import sys
from functools import cache

import pytest

from optree import Game, Problem
from optree.cli import main
from optree.model.kind import Row
from optree.study.absurdle.adversary import adversary
from optree.study.absurdle.shortest_win import shortest_win
from tests.brute_force import random_problem
from tests.study.test_greedy import allowed_at


@pytest.mark.parametrize(
    ("answers", "reply", "kept"),
    [
        ("abx aby xyz", "GGB", ["abx", "aby"]),  # the largest group
        ("axx bca", "YYY", ["bca"]),  # fewer greens
        ("bax xxa", "YBB", ["xxa"]),  # fewer yellows
        ("xax cxx", "BBY", ["cxx"]),  # grey before yellow
        ("axb xba", "YGB", ["xba"]),  # yellow before green
        ("abc abx", "GGB", ["abx"]),  # anything before a win
        ("abc", "GGG", ["abc"]),
    ],
)
def test_the_adversarys_choice(answers, reply, kept):
    game = Game.from_lists(answers.split(), ["abc"])
    assert adversary(game, "abc", game.answers) == (reply, kept)


def test_a_win_of_the_real_game_that_the_last_tie_decides():
    """One of the four-guess wins that jpziegler/absurdle-solver lists."""
    game = Game.named("wordle")
    left = game.answers
    for guess in ("aiery", "clots", "spawn"):
        reply, left = adversary(game, guess, left)
    assert (reply, left) == ("YBGBB", ["quash"])


def test_the_adversary_needs_no_numpy():
    code = "import sys, optree.study.absurdle.adversary; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def fewest_guesses(problem):
    """Breadth first, with no bound and no symmetry."""

    @cache
    def legal_after(row):
        return frozenset(w for w in problem.game.guesses if problem.objection(w, [row]) is None)

    level = [(problem.after, problem.candidates)]
    for turn in range(len(problem.after) + 1, problem.weights.max_guesses + 1):
        following = {}
        for rows, candidates in level:
            for guess in allowed_at(problem, rows, candidates):
                reply, kept = adversary(problem.game, guess, candidates)
                if kept == [guess]:
                    return turn
                then = (*rows, Row(guess, reply))
                legal = frozenset.intersection(*map(legal_after, then))
                following[tuple(kept), legal] = then, kept
        level = list(following.values())
    return None


def assert_shortest(problem):
    win, fewest = shortest_win(problem), fewest_guesses(problem)
    assert win.status == ("optimal" if fewest else "infeasible")
    assert len(win.rows or ()) == (fewest or 0)
    if win.rows:
        candidates = problem.candidates
        for turn in range(len(problem.after), len(win.rows)):
            guess, reply = win.rows[turn]
            assert guess in allowed_at(problem, win.rows[:turn], candidates)
            given, candidates = adversary(problem.game, guess, candidates)
            assert given == reply
        assert candidates == [guess]


def test_shortest_wins_match_brute_force():
    for seed in range(200):
        assert_shortest(random_problem(seed, most_answers=16))


@pytest.mark.parametrize("mode", ["normal", "strict"])
@pytest.mark.parametrize("start", ["", "111", "112,112"])
def test_symmetry_loses_no_win(mode, start):
    words = start.split(",")[: 1 if mode == "strict" else 2] if start else ()
    assert_shortest(Problem("mastermind:3x3", mode=mode, start=words))


def test_wordle_takes_four(capsys):
    assert main(["absurdle", "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert (record["status"], record["guesses"]) == ("optimal", 4)
    game = Game.named("wordle")
    left = game.answers
    for row in record["rows"]:
        reply, left = adversary(game, row["guess"], left)
        assert (reply, len(left)) == (row["reply"], row["candidates"])
    assert reply == "GGGGG"


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        ([], 0, "Won on guess 3. No shorter win exists: proven (normal mode)."),
        (["--max-guesses", "2"], 1, "No win by guess 2: proven"),
        (["--time-limit", "0"], 1, "Stopped before any win"),
        (["--time-limit", "-1"], 2, "0 or more seconds"),
    ],
)
def test_what_the_command_says(capsys, options, status, said):
    assert main(["absurdle", "--game", "mini-nerdle", *options]) == status
    assert said in "".join(capsys.readouterr())


def test_a_stopped_search_claims_no_proof(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr("optree.io.running.time.monotonic", lambda: next(ticks))
    win = shortest_win(Problem("mastermind"), time_limit=4.5)
    assert (win.status, len(win.rows)) == ("feasible", 5)
