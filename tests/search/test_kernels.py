"""Every kernel that this processor can run, against NumPy."""

import numpy as np
import pytest

from optree import InputError, Problem
from optree._table import KERNELS, LINE_BYTES, count_groups, relabel, transpose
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
@pytest.mark.parametrize("size", [1, 2, 9, 33, 96, 97, 700])
def test_weighing_the_rows_that_repeat_a_label(kernel, size):
    rng = np.random.default_rng(size)
    table = rng.integers(0, rng.integers(1, 256, 3 * LINE_BYTES), (size, 3 * LINE_BYTES), np.uint8)
    weights = rng.multinomial(2**16 - 1, rng.dirichlet(np.ones(size))).astype(np.uint16)
    firsts = [np.unique(column, return_index=True)[1] for column in table.T]
    true = np.array([2**16 - 1 - int(weights[rows].sum()) for rows in firsts])
    for enough in 0, 1, int(np.median(true)), 2**16 - 1:
        hits = count_groups(kernel, table, 255, 1, weights, enough)
        groups, crowded = np.array([*hits.values()]).T
        assert groups.tolist() == distinct(table).tolist()
        assert (np.minimum(true, enough) <= crowded).all()
        assert (crowded <= true).all()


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


def test_every_kernel_that_the_processor_can_run_is_found():
    features = np._core._multiarray_umath.__cpu_features__
    assert {*KERNELS[:-1]} == {
        kernel for kernel, needs in [("avx2", "AVX2"), ("avx512", "AVX512BW")] if features[needs]
    }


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
