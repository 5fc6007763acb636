"""Every kernel that this processor can run, against NumPy."""

import numpy as np
import pytest

from optree import InputError, Problem
from optree._table import (
    KERNELS,
    LINE_BYTES,
    best_scores,
    count_groups,
    relabel,
    transpose,
)
from tests.search.harness import medium_game, solved

LABELS = [(np.uint8, n) for n in (1, 2, 16, 17, 48, 64, 81, 161, 255)] + [
    (np.uint16, n) for n in (3, 256, 257, 3000)
]


def distinct(table):
    """How many different values each column has."""
    return 1 + (np.diff(np.sort(table.astype(int), axis=0), axis=0) != 0).sum(axis=0)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("dtype", "labels"), LABELS)
def test_counting_the_groups_of_one_set(kernel, dtype, labels):
    rng = np.random.default_rng(labels)
    columns = 5 * LINE_BYTES
    for size in 1, 2, 3, 9, 31, 32, 33, 100, 255, 256, 257, 1500:
        spreads = rng.integers(1, labels + 1, columns)
        table = (labels - 1 - rng.integers(0, spreads, (size, columns))).astype(dtype)
        counts = distinct(table).tolist()
        for least in {1, 2, int(np.median(counts)), max(counts), max(counts) + 1}:
            expected = {column: (n, 0) for column, n in enumerate(counts) if n >= least}
            assert count_groups(kernel, table, labels, least) == expected, (size, least)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("size", [1, 2, 9, 33, 100, 256, 257, 700])
def test_weighing_the_rows_that_repeat_a_label(kernel, size):
    rng = np.random.default_rng(size)
    table = rng.integers(0, rng.integers(1, 256, 3 * LINE_BYTES), (size, 3 * LINE_BYTES), np.uint8)
    weights = rng.multinomial(2**16 - 1, rng.dirichlet(np.ones(min(size, 256)))).astype(np.uint16)
    firsts = [np.unique(column[:256], return_index=True)[1] for column in table.T]
    true = np.array([2**16 - 1 - int(weights[rows].sum()) for rows in firsts])
    for enough in 0, 1, int(np.median(true)), 2**16 - 1:
        hits = count_groups(kernel, table, 255, 1, weights, enough)
        groups, crowded = np.array([*hits.values()]).T
        assert groups.tolist() == distinct(table).tolist()
        assert (np.minimum(true, enough) <= crowded).all()
        assert (crowded <= true).all()


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("dtype", "labels"), LABELS)
def test_scoring_many_sets_at_once(kernel, dtype, labels):
    rng = np.random.default_rng(labels)
    for answers, guesses, count in (5, 1, 3), (40, 4, 65), (400, 3, 512), (60, 150, 100):
        table = rng.integers(0, rng.integers(1, labels + 1, guesses), (answers, guesses))
        wins = rng.integers(-answers, answers, guesses).clip(-1)
        sets = rng.random((answers, count)) < rng.random(count)
        sets[0], sets[-1] = True, False  # no set is empty, and one answer is in none
        scores = np.array([2 * distinct(table[one]) + ((wins >= 0) & one[wins]) for one in sets.T])
        padded = np.pad(table, [(0, 0), (0, -guesses % LINE_BYTES)]).astype(dtype)
        for share in 1, 0.6, 0.1:  # of the guesses that are scored, and that are legal in a set
            chosen = np.r_[0, 1 + np.flatnonzero(rng.random(guesses - 1) < share)]
            legal = rng.random((guesses, count)) < share
            expected = [
                (scores * legal.T)[:, some].max(axis=1, initial=0).tolist()
                for some in (chosen, chosen[chosen % 2 == 1])
            ]
            for planes in {max(9, int(scores.max()).bit_length()), 9 if dtype == np.uint8 else 17}:
                found = best_scores(kernel, padded, chosen, wins, sets, legal, planes)
                assert found == expected, (answers, planes)


@pytest.mark.parametrize("codes", [np.uint8, np.uint16, np.uint32])
@pytest.mark.parametrize("labels", [np.uint8, np.uint16])
def test_relabelling_keeps_the_groups_and_transposing_the_labels(codes, labels):
    rng = np.random.default_rng(0)
    table = rng.integers(0, 250, (131, 150)).astype(codes)
    by_guess, counts = np.empty((150, 131), labels), np.empty(150, np.uint16)
    relabel(table, 250, by_guess, counts)
    assert counts.tolist() == distinct(table).tolist()
    assert (by_guess.max(axis=1) + 1).tolist() == counts.tolist()
    assert distinct(256 * table.astype(int) + by_guess.T).tolist() == counts.tolist()


def test_the_portable_kernel_is_always_there():
    assert KERNELS[-1] == "portable"


def test_an_unknown_kernel_is_refused(monkeypatch):
    monkeypatch.setenv("OPTREE_KERNEL", "sse9")
    with pytest.raises(InputError, match=r"sse9.*portable"):
        solved(Problem(medium_game(0, 10, 20)))


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize(("answers", "guesses"), [(1, 1), (7, 70), (64, 64), (131, 203)])
def test_transposing_in_a_new_order(dtype, answers, guesses):
    rng = np.random.default_rng(answers)
    by_guess = rng.integers(np.iinfo(dtype).max, size=(guesses, answers), dtype=dtype)
    order = rng.permutation(guesses).astype(np.int32)
    by_answer = np.zeros((answers, -(-guesses // 32) * 32), dtype)
    transpose(by_guess, order, by_answer)
    assert np.array_equal(by_answer[:, :guesses], by_guess[order].T)
    assert not by_answer[:, guesses:].any()
