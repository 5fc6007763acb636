"""`equilibrium`."""

from importlib.util import find_spec
from typing import Unpack

from optree.errors import InputError
from optree.io import signals
from optree.io.numbers import INF
from optree.io.progress import Progress
from optree.io.running import Clock, Ending
from optree.io.text import note
from optree.mixes.equilibrium.checkpoint import Checkpoint
from optree.mixes.equilibrium.result import Equilibrium, are_within
from optree.mixes.equilibrium.setter import Setter
from optree.model.problem import Problem
from optree.search.api import Running, Searches, problem_of
from optree.words.game import Game

DEFAULT_GAP = 0.01


def equilibrium(
    problem: Problem | Game | str | None = None,
    *,
    gap: float = DEFAULT_GAP,
    **running: Unpack[Running],
) -> Equilibrium:
    """The best random play against a setter who knows it, and the setter's best reply.

    It ends when the proven bounds on the game's value differ by `gap` or less. Ctrl-C and the time
    limit end it early, with bounds that are wider and just as true.
    """
    if not gap >= 0:
        raise InputError(f"the gap must be 0 or more, not {gap}")
    if find_spec("scipy") is None:
        raise InputError("the equilibrium needs SciPy: pip install 'optree-search[equilibrium]'")
    from optree.mixes.equilibrium.rounds import Rounds

    problem = problem_of(problem)
    if Game.of(problem, "the equilibrium").answer_weights is not None:
        note("the setter chooses the answers' weights, so those of the list are not used")
    clock, path = Clock(running.pop("time_limit", None)), running.pop("checkpoint", None)
    shown = running.pop("progress", False)
    with signals.deferred(), Progress("equilibrium", None, "rounds", shown=shown) as bar:
        setter, checkpoint = Setter(problem), None if path is None else Checkpoint(path)
        rounds = Rounds(setter, gap, Searches(for_a_player=True, **running), clock, checkpoint)
        with Ending(clock) as ending:
            rounds.run(bar)
        state, (mix, upper) = rounds.state, rounds.best_mix() or (None, INF)
        if mix is None:
            status = "infeasible" if state.lower == INF else "unknown"
        else:
            status = "closed" if are_within(state.lower, upper, gap) else "open"
        weights = dict(sorted(setter.by_answer(state.weights).items(), key=lambda pair: -pair[1]))
        found = Equilibrium(
            status, state.lower, upper, weights, mix, state.rounds, clock.seconds, clock.interrupted
        )
    return ending.deliver(found, began=mix is not None or state.lower > 0)
