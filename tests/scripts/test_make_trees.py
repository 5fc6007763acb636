from optree import Tree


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
