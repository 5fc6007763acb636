"""The options that describe a table. They mean the same in every command that takes them."""

from argparse import ArgumentParser, Namespace

from optree.cli.files import read
from optree.errors import InputError
from optree.io.display import counted
from optree.io.files import FilePath
from optree.io.text import note, quoted, read_text
from optree.tables.reading.options import Options
from optree.tables.table import Table

_DETAILS = ("sheet", *Options.__annotations__)
_LARGEST_LIST = 2**24


def add_table_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("a table, in place of a game").add_argument
    add(
        "--table",
        type=read,
        metavar="FILE",
        help="a CSV, workbook or ARFF: a row for each object, a column for each test",
    )
    add("--sheet", metavar="NAME", help="which sheet of a workbook holds the table")
    add(
        "--target",
        metavar="COLUMN",
        help="what is to be found out (default: the first column; in ARFF, the class)",
    )
    add("--names", metavar="COLUMN", help="the column that names the rows, and is not a test")
    add("--no-names", action="store_true", help="no column names the rows")
    add("--prior", metavar="COLUMN", help="a weight for each row")
    add("--ignore", nargs="+", action="extend", metavar="COLUMN", help="columns that are not tests")
    add(
        "--categories",
        nargs="+",
        action="extend",
        metavar="COLUMN",
        help="columns in which each distinct value is an outcome",
    )
    add(
        "--measure",
        nargs="+",
        action="extend",
        metavar="COLUMN",
        help='columns of numbers, asked as "at most t?"',
    )
    add(
        "--unknown",
        nargs="+",
        action="extend",
        metavar="TEXT",
        help='cells that mean "not known" (default: ?); "" is the empty cell',
    )
    add("--either", metavar="SEPARATOR", help="a cell such as oval/round means one of these values")
    add("--as-written", action="store_true", help="every cell is an outcome, letter for letter")
    add("--costs", type=read, metavar="FILE", help="lines of test,cost; any other test costs 1")
    add("--yes-no", action="store_true", help="ask about one value of a column at a time")
    add("--allow-empty", action="store_true", help="an empty cell is an outcome of its own")


def given_table_options(args: Namespace) -> list[str]:
    return [name for name in ("table", *_DETAILS) if getattr(args, name, None) not in (None, False)]


def table_from(args: Namespace) -> Table | None:
    """The table that the options describe, if they describe one."""
    given = given_table_options(args)
    if not given:
        return None
    if args.table is None:
        raise InputError(f"--{given[0].replace('_', '-')} needs --table")
    table = Table.from_file(args.table, **{name: getattr(args, name) for name in _DETAILS})
    if leaves := table.inseparable():
        first, second = map(quoted, leaves[0].targets[:2])
        note(
            f"{args.table}: no test separates {first} from {second}. Such rows end together, "
            f"in {counted(len(leaves), 'leaf', 'leaves')} with more than one {table.target}"
        )
    return table


def read_tests(path: FilePath) -> list[str]:
    """The names of tests, one to a line."""
    return [line for line in read_text(path, _LARGEST_LIST).split("\n") if line.strip()]
