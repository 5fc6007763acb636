"""The order in which the proof hands out its openers."""

import random

from optree.search.goals import Bound, Opener
from optree.search.schedule.dealer import FIRST_BAND
from optree.search.schedule.schedule import Schedule, Work


def test_each_opener_is_searched_once_and_the_promising_ones_first():
    rng = random.Random(0)
    openers = [Opener(f"word{place}", 0, rng.randrange(1000)) for place in range(5000)]
    kind_of = {opener.word: opener.kind for opener in openers}
    schedule = Schedule.begin(openers, top=None, cutoff=10)
    schedule.proving = True
    searched = []
    while task := schedule.next_task(Work.PROOF, 1, reply=None):
        goals = task.goals[:100]  # a job may come back early
        schedule.report(task, [Bound(0 if goal.shallow else 10) for goal in goals], nodes=0)
        schedule.settle(reply=None)
        searched += [goal.guess for goal in goals if not goal.shallow]
    assert schedule.finished
    assert sorted(searched) == sorted(kind_of)
    assert searched[:FIRST_BAND] == [*kind_of][:FIRST_BAND]
    last = [kind_of[word] for word in searched[-2000:]]
    assert last == sorted(last, reverse=True)
