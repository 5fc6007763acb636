import runpy
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from optree import Tree, greedy_tree, solve


def test_only_a_proven_tree_is_written(script, tmp_path):
    command = ["make-trees", "mini-nerdle", "--trees", tmp_path, "--checkpoints", tmp_path]
    status, output, _ = script(*command, "--time-limit", 0)
    assert (status, list(tmp_path.glob("*.json"))) == (1, [])
    assert "not written" in output

    assert script(*command, "--jobs", 1)[0] == 0
    (path,) = tmp_path.iterdir()
    assert (path.name, Tree.load(path).cost) == ("mini-nerdle.json", 544)


def test_an_unknown_name_is_refused_before_any_search(script, tmp_path):
    status, _, errors = script("make-trees", "mini-nerdle", "chess", "--trees", tmp_path)
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "'chess'" in errors


def test_a_kept_proof_gives_the_same_file_unless_its_cost_is_wrong(script, tmp_path):
    command = ["make-trees", "mini-nerdle", "--trees", tmp_path, "--checkpoints", tmp_path]
    path, proven = tmp_path / "mini-nerdle.json", solve("mini-nerdle", jobs=1).tree
    proven.save(path)
    assert script(*command, "--keep-proofs", "--jobs", 1)[0] == 0
    assert Tree.load(path) == proven

    poor = greedy_tree(proven.problem, "letter-frequency")
    replace(poor, status="optimal", lower_bound=poor.cost, heuristic=None).save(path)
    status, _, errors = script(*command, "--keep-proofs", "--jobs", 1)
    assert (status, f"its file says {poor.cost}" in errors) == (2, True)


def test_a_tree_that_is_out_of_reach_gives_way_only_to_a_cheaper_one(tmp_path, capsys):
    make = runpy.run_path(str(Path(__file__).parents[2] / "scripts/make-trees"))["make"]
    args = Namespace(trees=tmp_path, checkpoints=tmp_path, keep_proofs=False, time_limit=None)
    found = solve("mastermind:3x3", jobs=1)
    good = replace(found.tree, status="feasible")
    poor = greedy_tree(good.problem.replace(start=["111"]))
    for tree, kept in (poor, poor), (good, good), (poor, good):
        result = replace(found, status="feasible", tree=tree)
        make.__globals__.update(solve=lambda *_, result=result, **__: result, running_from=vars)
        assert make("mastermind-5x8", args)
        assert Tree.load(tmp_path / "mastermind-5x8.json") == kept
    assert "optimal" not in capsys.readouterr().out
