"""Writing the certificate for a finished search. docs/reference/formats.md describes it."""

from collections import Counter
from functools import partial

from optree.certificate.processes import in_processes
from optree.certificate.records import header_record, packed
from optree.certificate.sections import OutOfTime, forget_task, sections_for
from optree.certificate.task import Goal
from optree.certificate.verifier.statement import Statement
from optree.errors import InputError
from optree.io.files import FilePath, replacing
from optree.io.progress import Progress
from optree.io.running import Clock, job_count
from optree.model.problem import Problem
from optree.model.result import Result
from optree.words.game import Game
from optree.words.rules.pegs import Pegs
from optree.words.rules.tiles import Tiles

MOST_CODES = 2_000  # Mastermind's 1,296 take seconds, and 5,040 exhaust the memory
OPENERS_TO_A_TASK = 256
OPENERS_TO_A_TASK_WITH_CORES = 2_048  # each task has to find its own


def require_certifiable(problem: Problem) -> None:
    """Refuse, before any search, a problem that the verifier's rules do not reach."""
    game = Game.of(problem, "a certificate")
    if type(game.rules) not in (Tiles, Pegs):
        raise InputError("no certificate for these rules: the verifier scores only tiles and pegs")
    if not problem.weights.rising:
        raise InputError(f"no certificate for the weights {problem.weights}: they must never fall")
    if game.rules.has_pegs and len(problem.candidates) > MOST_CODES:
        raise InputError(
            f"no certificate for more than {MOST_CODES:,} codes: "
            "the verifier knows no symmetry after the opener"
        )
    try:
        Statement(header_record(problem, None))
    except ValueError as error:
        raise InputError(f"no certificate for this problem: {error}") from None


def write_certificate(
    problem: Problem,
    result: Result,
    path: FilePath,
    *,
    jobs: int | None = None,
    progress: bool = False,
    clock: Clock | None = None,
) -> bool:
    """Prove `result` again by the verifier's rules. The file does not depend on `jobs`.

    Returns False, and writes nothing, if the clock's time is up first.
    """
    clock = clock or Clock()
    require_certifiable(problem)
    if result.status not in ("optimal", "infeasible"):
        raise InputError(f"no certificate for a search that was stopped: it is {result.status}")
    header = header_record(problem, result.tree if result.status == "optimal" else None)
    statement = Statement(header)
    goal, openers = Goal.of(problem, statement), _openers(problem, statement)
    del statement  # it may hold a table of replies
    size = OPENERS_TO_A_TASK_WITH_CORES if goal.core_depth else OPENERS_TO_A_TASK
    shares = [openers[first : first + size] for first in range(0, len(openers), size)]
    tasks = (partial(sections_for, problem, goal, share, clock) for share in shares)
    try:
        with (
            replacing(path) as file,
            Progress("certifying", len(openers), "openers", shown=progress) as bar,
            in_processes(tasks, min(len(shares), job_count(jobs))) as results,
        ):
            file.write(packed([header]))
            for share, sections in zip(shares, results, strict=True):
                file.writelines(sections)
                bar.advance(len(share))
    except OutOfTime:
        return False
    finally:
        forget_task()
    return True


def _openers(problem: Problem, statement: Statement) -> list[str]:
    """One of each set of twins. Words with the same common letters are side by side.

    They leave many of the same groups and cores whole, and so share claims.
    """
    tiles, twins, number = Game.of(problem).rules.tiles, statement.twins(), statement.game.number
    one_of_each = {twins[number[tiles(word)]]: word for word in problem.first_guesses()}
    counts = Counter(letter for word in problem.candidates for letter in dict.fromkeys(tiles(word)))
    rank = {letter: place for place, (letter, _) in enumerate(counts.most_common())}
    return sorted(
        one_of_each.values(),
        key=lambda word: sorted({rank.get(letter, len(rank)) for letter in tiles(word)}),
    )
