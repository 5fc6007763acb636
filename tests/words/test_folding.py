import json
import random
import unicodedata
from pathlib import Path

import pytest

from optree import Game, InputError, Node, Problem, Tree, check_tree, solve
from optree.cli import main
from optree.words.final_sigma import as_it_was_spelled

PLAIN = str.maketrans("áãéçם", "aaecמ")
ACCENTS = ["avião", "limão", "navio"]
DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(words, command):
        Path("list").write_text("\n".join(words), encoding="utf-8")
        return main(command.split()), *capsys.readouterr()

    return run


@pytest.mark.parametrize("colouring", ["wordle", "simple"])
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.filterwarnings("ignore:.*same tiles")
def test_a_folded_game_costs_what_its_plain_words_do(seed, mode, colouring):
    rng = random.Random(seed)
    words = ["".join(rng.choices("aáãeécçbמם", k=4)) for _ in range(70)]
    plain = [word.translate(PLAIN) for word in words]
    options = {"colouring": colouring, "fold_accents": True, "fold_finals": True}
    folded = Game.from_lists(words[:40], words, **options)
    result = solve(Problem(folded, mode=mode), jobs=1)
    expected = Game.from_lists(plain[:40], plain, colouring=colouring)
    assert result.cost == solve(Problem(expected, mode=mode), jobs=1).cost
    assert check_tree(result.tree).cost == result.cost
    assert set(folded.answers) <= set(words[:40])


def test_words_are_typed_with_any_accents_and_shown_as_listed(run):
    assert "avião" in run(ACCENTS, "candidates --answers list --fold-accents limao:BYBGG")[1]
    game = Game.from_lists(ACCENTS, fold_accents=True)
    assert [game.read_guess(text) for text in ("LIMAO", "limâo", "návio")] == [
        *("limão", "limão", "navio")
    ]
    with pytest.raises(InputError, match=r"limão is.*--fold-accents"):
        Game.from_lists(ACCENTS).read_guess("limao")


def test_kept_letters_and_other_marks_stay_tiles():
    game = Game.from_lists(["ñá", "na", "がか"], fold_accents=True, keep_letters="Ñ")
    assert game.rules.same_tiles == (("á", "a"),)


def test_greek_is_shown_with_its_final_sigma():
    game = Game.from_lists(["λόγος", "κόσμο"], fold_accents=True)
    assert game.read_guess("ΛΟΓΟΣ") == "λόγος"
    assert game.reply("λόγος", "κόσμο") == "BGBYY"


GREEK = ["κήπος", "δρόμο", "λόγος", "νόμος", "τόπος", "σοφός", "πόνος"]


@pytest.mark.parametrize(
    "command", ["candidates", "candidates --game wordle", "play --answer ΚΉΠΟΣ", "solve --jobs 1"]
)
def test_a_final_sigma_needs_no_folding(run, command):
    status, out, _ = run(GREEK, f"{command} --answers list")
    assert (status, "ος" in out, "οσ" in out) == (0, True, False)


@pytest.mark.parametrize(
    ("command", "name"), [("solve", "checkpoint-v2"), ("equilibrium", "equilibrium-checkpoint-v1")]
)
def test_a_checkpoint_without_final_sigmas_resumes(run, command, name):
    Path("state").write_bytes((DATA / f"{name}-greek.gz").read_bytes())
    status, out, _ = run(GREEK, f"{command} --answers list --checkpoint state --jobs 1 -o t")
    assert (status, "πόνος" in out) == (0, True)
    assert run(GREEK, "check t --answers list")[0] == 0


def test_a_tree_without_final_sigmas_keeps_its_spelling(run):
    solve(as_it_was_spelled(Problem(Game.from_lists(GREEK))), jobs=1).tree.save("t")
    status, out, _ = run(GREEK, "check t --answers list")
    assert (status, "πόνοσ" in out) == (0, True)


def test_words_with_the_same_tiles_are_one_answer():
    with pytest.warns(UserWarning, match="sabiá and sábia have the same tiles"):
        game = Game.from_lists({"sábia": 2, "sabiá": 1, "navio": 1}, ["sabia"], fold_accents=True)
    assert (game.weight_of, game.guesses) == ({"navio": 1, "sabiá": 3}, ("navio", "sabiá"))


def test_final_letters(run):
    words, command = ["שולחן", "נמלים", "מחברת"], "candidates --answers list שולחן:BBGBY"
    status, out, err = run(words, f"{command} --fold-finals")
    assert (status, "נמלים" in out, err) == (0, True, "")
    status, _, err = run(words, "candidates --answers list")
    assert (status, "--fold-finals" in err, "--keep-letters םן" in err) == (2, True, True)
    assert run(words, "solve --answers list --keep-letters םן --jobs 1 -o t")[0] == 0
    assert run(words, "check t --answers list")[0] == 0


def test_the_tree_file_holds_the_folding(run):
    assert run(ACCENTS, "solve --answers list --fold-accents --start limao -o t --jobs 1")[0] == 0
    record = json.loads(Path("t").read_bytes())
    assert (record["version"], record["game"]["same_tiles"]) == (2, {"ã": "a"})
    assert Path("t").read_bytes() == (DATA / "tree-v2-folded.json").read_bytes()
    assert Tree.load("t").problem.game == Game.from_lists(ACCENTS, fold_accents=True)
    for options in ("", "--fold-accents", "--answers list", "--answers list --fold-accents"):
        assert run(ACCENTS, f"check t {options}")[0] == 0
    run(ACCENTS, "solve --answers list -o u --jobs 1")
    assert "--fold-accents contradicts" in run(ACCENTS, "check u --fold-accents")[2]


def test_the_checker_folds_in_hard_mode():
    root = Node("limão", {"BYBGG": Node("avião"), "BYBYG": Node("navio")})
    folded = Game.from_lists(ACCENTS, fold_accents=True)
    assert check_tree(Tree(Problem(folded, mode="hard"), root)).cost == 5
    assert not check_tree(Tree(Problem(Game.from_lists(ACCENTS), mode="hard"), root)).valid


def test_korean_keeps_the_tiles_that_it_was_saved_with():
    def jamo(*words):
        return [unicodedata.normalize("NFD", word) for word in words]

    game = Game.from_lists(jamo("사람", "가방", "구름", "바람"))
    assert game.fitting([(game.read_guess("사람"), "BGGGG")]) == jamo("바람")
    assert Game.from_lists(["사람", "바람"]).read_guess(*jamo("사람")) == "사람"
    assert Game.from_lists(jamo("사람", "바다")).answers == ("바다", "사람")
