"""Run by a Python that has pystreed: streed_fit.py TABLE COST DEPTH.

The table is a CSV of names and then True or False, and the other two are limits. This prints the
cost of the cheapest tree that tells all the rows apart, if it proves one.

The cost-sensitive task has optree's objective when each test costs 1 for each row that meets it,
and one wrong verdict costs more than the whole tree.
"""

import sys

import numpy as np
from pystreed import STreeDCostSensitiveClassifier
from pystreed.data import CostSpecifier, FeatureCostSpecifier

cost, depth = map(int, sys.argv[2:])
cells = (np.loadtxt(sys.argv[1], str, delimiter=",")[1:, 1:] == "True").astype(int)
classes = np.unique(cells, axis=0, return_inverse=True)[1].ravel()
wrong = (cost + 1.0) * (1 - np.eye(classes.max() + 1))
tests = [FeatureCostSpecifier(1, 1, str(test), test, test) for test in range(cells.shape[1])]
model = STreeDCostSensitiveClassifier(max_depth=depth, upper_bound=cost + 0.5)
model.fit(cells, classes, CostSpecifier(wrong.tolist(), tests))


def tests_met(row: np.ndarray) -> int:
    node, count = model.tree_, 0
    while not node.is_leaf_node():
        node, count = node.right_child if row[node.feature] else node.left_child, count + 1
    return count


if model.is_fitted() and model.fit_result.is_optimal() and (model.predict(cells) == classes).all():
    print("proven", sum(map(tests_met, cells)))
