"""The page of a table's tree: a key to tap through."""

from optree.model.tree import Tree
from optree.pages.assemble import assemble
from optree.tables.key import key_facts, key_of, key_title
from optree.tables.table import Table


def key_page(tree: Tree, title: str | None = None) -> str:
    key, table = key_of(tree), Table.of(tree.problem)
    data = {
        "target": table.target,
        "facts": " ".join(key_facts(tree)),
        # An outcome leads to a question's number, or to a verdict and a remark.
        "questions": [
            {"text": each.text, "cost": each.cost, "outcomes": [*each.outcomes.items()]}
            | {"rows": len(each.rows)}
            for each in key
        ],
    }
    return assemble("key", title or key_title(table), data)
