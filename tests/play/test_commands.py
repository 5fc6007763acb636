"""`play`, `game`, `analyze` and `candidates`, as a person or a script runs them."""

import json
import os
import re
import subprocess
import sys
from fractions import Fraction

import pytest

import optree
from optree import Game
from optree.play.host import draw_answer
from tests.systems import needs_pty


def in_a_terminal(command, **environment):
    ours, theirs = os.openpty()
    inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    subprocess.run(
        [sys.executable, "-m", "optree", *command.split()],
        stdout=theirs,
        env=inherited | {"TERM": "xterm-256color"} | environment,
        check=True,
    )
    os.close(theirs)
    with open(ours, "rb", buffering=0) as screen:
        return screen.read(2**16).decode()


def test_play_leaves_quietly_at_the_end_of_input(run):
    assert run("play") == (0, "Guess 1: salet (2,315 answers left)\n", "")


def test_play_takes_the_shipped_tree_for_its_options(run):
    assert run("play --weights 1,2,3,4,5,6,inf") == run("play")
    assert "solved exactly" in run("play --time-limit 60 --after mound:BGGGG")[1]


def test_play_reads_the_share_text_of_a_game(run):
    rows = re.findall(r" ([GYB]{5})", run("play --answer wound")[1])
    grid = "\n".join(rows).translate(str.maketrans("GYB", "🟧🟦⬜"))
    status, out, err = run("play", f"Wordle 1,010 {len(rows)}/6*\n\n{grid}\n")
    assert (status, err) == (0, "")
    assert out.endswith(f"Won in {len(rows)} guesses: wound\n")


@pytest.mark.parametrize(
    "grid",
    [
        "Wordle 1,650 4/6\n\n⬛⬛🟨⬛⬛\n⬛🟨⬛⬛🟩\n🟩🟩⬛🟩🟩\n🟩🟩🟩🟩🟩\n",
        "⬛⬛🟨⬛⬛\n⬛🟨⬛⬛🟩\n🟩🟩⬛🟩🟩\n⬛⬛🟩🟩🟩\n",
        "BBYBB\nBYBBG\nGGBGG\nGGGGG\n",
        "⬛⬛🟨⬛⬛\n🟩🟩🟩🟩🟩\n",  # the second guess advised cannot be the answer
    ],
)
def test_the_grid_of_another_game_replaces_no_row_and_wins_nothing(run, grid):
    status, out, _ = run("play", grid)
    numbers = re.findall(r"^ (\d) ", out, re.M)
    assert (status, "Won" in out, len(set(numbers))) == (2, False, len(numbers))


@needs_pty
def test_rows_that_arrive_together_in_a_terminal_are_pasted():
    ours, theirs = os.openpty()
    os.write(ours, b"BBYBB\nBYBBG\nGGBGG\nBBGGG\n\x04")
    command = [sys.executable, "-m", "optree", "play"]
    done = subprocess.run(command, stdin=theirs, capture_output=True, text=True, timeout=120)
    os.close(theirs)
    os.close(ours)
    assert "BBGGG is left out" in done.stderr


def test_best_prices_a_word_of_the_players_own(run):
    out = run("play --time-limit 60", "salet bbbbb\nmound bgggg\nbest HOUND zzzzz\n")[1]
    assert [line.split() for line in out.splitlines()[-3:]] == [
        ["wharf", "25", "4.167", "5", "0"],
        ["hound", "29", "4.833", "6", "+4", "could", "win"],
        ["zzzzz", "31", "5.167", "6", "+6"],
    ]


def test_best_tells_a_count_from_a_word(run):
    out = run("play --game mastermind:3x3 --time-limit 60", "best 111\nbest 3\n")[1]
    assert [line.split()[0] for line in out.splitlines()[1:]] == [
        *("guess", "112", "111"),
        *("guess", "112", "113", "121"),
    ]


@pytest.mark.parametrize("reply", ["lower", "quit"])
def test_quit_in_a_game_with_replies_of_its_own(run, tmp_path, reply):
    def compare(guess, answer):
        return "same" if guess == answer else reply if answer < guess else "higher"

    game = Game.from_function(["bear", "lion", "wolf"], reply=compare)
    optree.solve(optree.Problem(game), jobs=1).tree.save(tmp_path / "tree.json")
    _, out, err = run(f"play {tmp_path / 'tree.json'}", "quit\n")
    assert ("type /quit" in err) == ("Guess 2" in out) == (reply == "quit")


@pytest.mark.parametrize("command", ["play", "game"])
def test_a_command_that_is_taken_as_a_guess_says_how_to_type_it(run, tmp_path, command):
    (tmp_path / "words").write_text("bear\nlion\nwolf\n")
    assert "type /quit" in run(f"{command} --answers {tmp_path / 'words'}", "quit\n")[2]


def test_play_says_how_to_solve_a_list_that_is_too_large_to_solve_at_once(run, tmp_path):
    (tmp_path / "past").write_text("cigar\nrebut\n")
    _, out, err = run(f"play --mode hard --exclude {tmp_path / 'past'}")
    assert out == "Guess 1: salet (2,313 answers left; best for the whole list, not proven here)\n"
    assert f"`optree solve --exclude {tmp_path / 'past'} --mode hard -o my-tree.json`" in err
    assert run("play --game mastermind:3x3 --time-limit 60")[2] == ""


def test_play_wins_an_unlisted_answer(run):
    status, out, err = run("play --answer guano")
    assert status == 0
    assert re.search(r"Won in \d guesses: guano", out)
    assert "guano is not a listed answer" in err


def test_play_accepts_a_guess_that_the_real_game_allows(run):
    status, out, err = run("play", "firma\nGGGGB\n")
    assert status == 0
    assert "firma GGGGB" in out
    assert "the real game allows it" in err


def test_play_undoes_lists_and_ranks(run):
    typed = "raise ggbbb\nundo\nclout bbyyb\nmound bgggg\nlist\nbest 2\nquit\nlist\n"
    lines = run("play --time-limit 60", typed)[1].splitlines()
    assert lines[3] == lines[0]
    assert lines[-4] == "bound found hound pound round sound wound"
    assert lines[-3].split() == ["guess", "cost", "mean", "worst", "gap"]
    assert int(lines[-2].split()[1]) <= int(lines[-1].split()[1])


@pytest.mark.parametrize("remedy", ["OOCOC", "fix 4 OOCOC", "undo\nabaci OOCOC"])
def test_play_recovers_from_a_mistyped_row(run, remedy):
    typed = "tares:OIOOO\nplain:OOCIO\nkhazi:OOCOC\nabaci:IOCOC\n"
    assert run("play", typed)[0] == 2
    status, out, err = run("play", f"{typed}{remedy}\nCCCCC\n")
    assert status == 0
    assert "row 4, abaci:YBGBG, is most likely mistyped" in err
    assert out.endswith("Won in 5 guesses: umami\n")


def test_play_asks_again_after_impossible_colours(run):
    status, _, err = run("play", "GGGGY\n")
    assert (status, err.count("\n")) == (2, 1)
    assert run("play", "GGGGY\nBBBBB\n")[0] == 0


def test_play_runs_out_of_guesses(run):
    out = run("play --max-guesses 1", "mound bgggg\n")[1]
    assert out.endswith("7 answers left:\nbound found hound pound round sound wound\n")


def test_play_warns_of_a_guess_that_the_mode_forbids(run):
    err = run("play --mode hard", "cacti ggyyb\ncaput\n")[2]
    assert "hard mode forbids caput: it needs a second 'c'" in err


@needs_pty
def test_tiles_are_coloured_only_in_a_terminal_that_wants_it():
    usual = in_a_terminal("play --answer salet")
    assert "\x1b[" in usual
    assert " S " in usual
    assert in_a_terminal("play --answer salet --high-contrast") != usual
    assert in_a_terminal("play --answer salet", NO_COLOR="1").startswith(" 1  salet GGGGG")


@pytest.mark.parametrize(
    ("options", "opener", "answer"),
    [
        ("--game mastermind --pegs 3 --colours 3", "112", "323"),
        ("--game mini-nerdle", "4*7=28", "9+3=12"),
    ],
)
def test_other_games(run, options, opener, answer):
    assert f"guesses: {answer}" in run(f"play {options} --answer {answer}")[1]
    assert "Won in 2" in run(f"game {options} --answer {answer}", f"{opener}\n{answer}\n")[1]
    assert "= score 2" in run(f"analyze {opener} {answer} {options} --jobs 1")[1]


def test_game_enforces_the_mode_and_ends_with_a_grid(run):
    status, out, err = run("game --answer catch --mode hard", "zzzzz\ncacti\ncaput\nCATCH\n")
    assert status == 0
    assert out.endswith("Won in 2 guesses: catch\n\nWordle 2/6*\n\n🟩🟩🟨🟨⬛\n🟩🟩🟩🟩🟩\n")
    assert err.splitlines() == [
        "'zzzzz' is not an allowed guess in wordle",
        "hard mode forbids caput: it needs a second 'c'",
    ]


def test_game_hints_grow_and_are_counted(run):
    out = run("game --answer wound --max-guesses 2", "mound\n" + "hint\n" * 4 + "firma\n")[1]
    hints = re.findall(r"Hint: (.*)", out)
    assert hints[:2] == ["7 answers left", "the answer contains 'w'"]
    assert hints[2].startswith("try ")
    assert "The answer was wound.\n\nWordle X/2 (3 hints)" in out


def test_game_seeds(run):
    endings = [run(f"game --seed {seed}", "quit\n")[1] for seed in (1, 1, 2)]
    assert endings[0] == endings[1] != endings[2]


def test_answers_are_drawn_by_weight():
    game = Game.from_lists({"bills": 0, "dills": 1})
    assert {draw_answer(game, str(seed)) for seed in range(20)} == {"dills"}


def test_game_against_the_adversary(run, tmp_path):
    words = ["bills", "dills", "fills", "gills", "hills", "kills", "mills"]
    (tmp_path / "words").write_text("\n".join(words))
    out = run(f"game --absurdle --answers {tmp_path / 'words'}", "\n".join(words))[1]
    assert "Absurdle 7/∞" in out


def test_analyze_adds_up(run):
    status, out, err = run("analyze salet clout mound --answer wound --json --jobs 1")
    record = json.loads(out)
    assert (status, err) == (0, "note: wound is taken as guess 4\n")
    assert Fraction(record["par"]) == Fraction(7920, 2315)
    assert record["turns"][0]["skill"] == 0
    parts = [Fraction(turn[part]) for turn in record["turns"] for part in ("skill", "luck")]
    assert Fraction(record["par"]) + sum(parts) == record["score"] == 4


@pytest.mark.parametrize(
    ("played", "typed"),
    [
        ("4*7=28:bbbgyb 9+3=12:gggggg", ""),
        ("4*7=28:⬛⬛⬛🟩🟨⬛,9+3=12", ""),
        ("4*7=28 9+3=12 ⬛⬛⬛🟩🟨⬛ 🟩🟩🟩🟩🟩🟩", ""),
        ("4*7=28 9+3=12 --share -", "Nerdle 2/6\n\n⬛⬛⬛🟩🟪⬛\n🟩🟩🟩🟩🟩🟩\n#nerdle\n"),
    ],
)
def test_analyze_reads_rows_and_grids(run, played, typed):
    options = "--game mini-nerdle --jobs 1"
    expected = run(f"analyze 4*7=28 9+3=12 {options}")
    assert run(f"analyze {played} {options}", typed) == expected == (0, expected[1], "")


def test_analyze_takes_a_game_that_is_not_finished(run):
    status, out, _ = run("analyze 112:1,1,123:0,2 --game mastermind:3x3")
    assert (status, "112 1,1" in out, "(not finished)" in out) == (0, True, True)


@pytest.mark.parametrize(
    "command", ["candidates salet:BBBBB courd:BBYYB unrip:YYYBG", "play --answer runup"]
)
def test_a_word_of_a_wider_list_is_named_with_its_game(run, command):
    status, _, err = run(command)
    assert (status, "runup" in err, "--game wordle-nyt or wordle-live has it" in err) == (2, 1, 1)


def test_candidates_falls_back_to_allowed_words(run):
    status, out, err = run("candidates --game wordle-nyt slate:BBBYG chirp:BBBGB")
    assert (status, sorted(out.split())) == (0, ["entre", "metre", "outre", "terre"])
    assert "no listed answer fits" in err


def test_candidates_matches(run):
    assert run("candidates mound:BGGGG --match [bw]*") == (0, "bound\nwound\n", "")
    assert run("candidates mound:BGGGG --match z*")[:2] == (1, "")


def test_candidates_reads_share_text(run, tmp_path):
    share = tmp_path / "share.txt"
    share.write_text("Wordle 1,010 3/6*\n\n⬛⬛⬛⬛⬛\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩\n", "utf-16")
    assert run(f"candidates raise mound --share {share}") == run(
        "candidates raise:BBBBB mound:BGGGG"
    )
    assert run(f"candidates raise mound bound found --share {share}")[0] == 2


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("candidates raise:GGGGY", "row 1: impossible colours"),
        ("candidates raise", "not a row"),
        ("candidates raise:GGGGB raise:BGGGG raise:BBBBB", "several rows are mistyped"),
        ("play --answer zzzzz", "not an allowed guess"),
        ("play --after salet:BBBBB --answer salet", "does not fit salet:BBBBB"),
        ("play --time-limit 0", "seconds above 0"),
        ("game --seed 1 --absurdle", "not allowed with"),
        ("analyze raise clou --answer wound", "not a guess of 5 tiles"),
    ],
)
def test_bad_input_gets_one_line(run, command, complaint):
    status, out, err = run(command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


def test_advice_and_rankings_of_a_position_share_one_table(run, tables):
    run("play --time-limit 60", "salet bbbbb\nmound bgggg\nbest\nbest hound moist\n")
    assert tables == [6]


@pytest.mark.parametrize("weights", ["--max-guesses 2", "--weights minimax"])
def test_frequencies_of_many_digits_do_not_end_the_game(run, tmp_path, weights):
    path = tmp_path / "floats.json"
    path.write_text('{"bumpy": 0.002, "dumpy": 3e-05, "jumpy": 1.2345678000000001e-10}')
    status, out, _ = run(f"play --answers {path} {weights} --answer dumpy --time-limit 60")
    assert (status, "for rounded weights" in out) == (0, True)
    assert out.endswith("Won in 2 guesses: dumpy\n")


def test_a_grid_with_a_star_is_judged_in_hard_mode(run, tmp_path):
    (tmp_path / "list").write_text("bumpy\ndumpy\ncigar")
    (tmp_path / "share").write_text("Wordle 3/6*\n⬛🟩🟩🟩🟩\n⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩", "utf-8")
    command = f"analyze bumpy cigar dumpy --answers {tmp_path}/list --share {tmp_path}/share"
    assert "hard mode forbids guess 2" in run(command)[2]
    assert run(f"{command} --mode normal")[0] == 0
