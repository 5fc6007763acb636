"""Play-outs: good trees for positions that are too large to prove. They bound nothing from below.

At effort 0 a position takes the test with the most gain. At a higher effort it prices each of its
best few tests by whole trees of a lower effort, keeps the cheapest, and goes on down. So no effort
is worse than a lower one, and most of the time goes to the large positions. On the way back up,
a position whose groups are all proven gets a short try at a proof of its own.

The memo keeps each position's best plan under a key of its own: its cost, its first test, and the
effort that has gone into it.
"""

from libc.stdint cimport uint64_t

from search.costs cimport INFINITE, cost_t, plus
from search.keys cimport key_t, random_keys
from search.knowledge cimport EXACT, NO_HINT, Knowledge
from search.memo cimport Memo, look_up, overwrite
from tables.context cimport Context, allocate, must_halt
from tables.gain cimport Option, merit_of
from tables.lookahead cimport Shortlist, all_tests, order
from tables.outcomes cimport do_test, put_largest_first
from tables.position cimport Position, Split
from tables.recall cimport key_for, left_out, recall, recall_groups
from tables.search cimport Searcher, first_best_test, value


cdef enum:
    PROVEN = 255  # as an effort: no tree costs less
    PROOF_WORK = 1000  # for each row of a position; it doubles with each step of effort

cdef struct Plan:
    cost_t cost
    int test  # or NO_HINT if there is no plan yet, or if the proof knows the test
    int effort

cdef struct Player:
    Searcher* searcher
    Memo memo
    key_t key


cdef inline Player* new_player(Searcher* searcher) except NULL:
    cdef Player* player = <Player*>allocate(searcher.context, 1, sizeof(Player))
    player.searcher, player.memo = searcher, searcher.filing.memo[0]
    player.memo.is_exhaustive = False
    player.key = random_keys(&searcher.context.arena, "plans", 1)[0]
    return player


cdef inline int tried_at(int effort) noexcept nogil:
    """Efforts 1, 2 and 3 price 4, 8 and 16 tests by greedy trees. The next three price by those."""
    return 1 if effort == 0 else 4 << (effort - 1) % 3


cdef inline int pricing_for(int effort) noexcept nogil:
    return max(0, effort - 3)


cdef inline Plan play_out(Player* player, Position* position, int effort) noexcept nogil:
    """A plan of at least this effort. If the search has halted it means nothing."""
    cdef Searcher* s = player.searcher
    cdef Plan plan = plan_for(player, position), played
    if plan.effort >= effort or must_halt(s.context):
        return plan

    # 1. Choose a test.
    if effort or plan.test == NO_HINT:
        plan = choose_test(player, position, plan, effort)

    # 2. Play its groups out with the whole effort.
    played = play_test(player, position, plan.test, effort, INFINITE)
    plan.cost, plan.effort = played.cost, effort

    # 3. Perhaps that is the best there is.
    if played.effort == PROVEN and effort and plan.cost > position.known.bound:
        plan = try_to_prove(player, position, plan)
    if plan.cost <= position.known.bound:
        plan.effort = PROVEN
    if not s.context.halted:
        keep_plan(player, position, plan)
    return plan


cdef inline Plan choose_test(
    Player* player, Position* position, Plan best, int effort
) noexcept nogil:
    """The cheapest of the plan so far and the most promising tests."""
    cdef Searcher* s = player.searcher
    cdef Shortlist shortlist = all_tests(s.ahead, position)
    cdef const Option* options = shortlist.options
    cdef int tried = 0, i
    cdef cost_t cost
    order(s.ahead, position, &shortlist)
    if best.test == NO_HINT:
        best.test = options[0].test
    for i in range(shortlist.count if effort else 0):
        if tried == tried_at(effort) or best.cost <= position.known.bound or s.context.halted:
            break
        if i and merit_of(&options[i]) == merit_of(&options[i - 1]):
            continue
        cost = play_test(player, position, options[i].test, pricing_for(effort), best.cost).cost
        tried += 1
        if cost < best.cost:
            best.cost, best.test = cost, options[i].test
    return best


cdef inline Plan play_test(
    Player* player, const Position* position, int test, int effort, cost_t beta
) noexcept nogil:
    """Play out a test's groups. A cost of beta or more may be too low.

    The plan's effort is PROVEN if that of every group is.
    """
    cdef Searcher* s = player.searcher
    cdef Split split = do_test(s.tester, position, test)
    cdef Plan plan = Plan(0, test, PROVEN), below
    cdef cost_t before
    cdef int i
    s.context.nodes += 1
    put_largest_first(&split)
    recall_groups(s.filing, &split, beta)
    for i in range(split.count):
        if split.total >= beta or s.context.halted:
            plan.effort = effort
            break
        before = split.groups[i].known.bound
        below = play_out(player, &split.groups[i], effort)
        split.total = plus(split.total, max(below.cost, before) - before)
        plan.effort = min(plan.effort, below.effort)
    plan.cost = split.total
    return plan


cdef inline Plan try_to_prove(Player* player, Position* position, Plan plan) noexcept nogil:
    """Search for a cheaper tree, with a budget that grows with the effort."""
    cdef Context* context = player.searcher.context
    cdef uint64_t budget = context.budget
    if context.halted:
        return plan
    cdef uint64_t allowed = <uint64_t>position.size * PROOF_WORK << min(plan.effort, 24)
    context.budget = min(budget, context.work + allowed)
    cdef cost_t cost = value(player.searcher, position, plan.cost)
    if not context.halted and cost < plan.cost:
        plan = Plan(cost, NO_HINT, PROVEN)
    context.budget, context.halted = budget, False
    must_halt(context)
    return plan


cdef inline Plan plan_for(Player* player, Position* position) noexcept nogil:
    """The best that is known. Its effort is -1 if nothing is."""
    cdef Searcher* s = player.searcher
    cdef Knowledge kept = Knowledge(0, NO_HINT, 0, 0)
    if position.known.stage == EXACT or position.known.bound == INFINITE:
        return Plan(position.known.bound, NO_HINT, PROVEN)
    look_up(&player.memo, key_for(s.filing, position) ^ player.key, &kept)
    if kept.stage == 0:
        return Plan(INFINITE, NO_HINT, -1)
    cdef cost_t cost = plus(kept.bound, left_out(s.filing, position))
    return Plan(cost, kept.hint, PROVEN if kept.stage == PROVEN else kept.stage - 1)


cdef inline void keep_plan(Player* player, const Position* position, Plan plan) noexcept nogil:
    cdef Searcher* s = player.searcher
    cdef cost_t cost = plan.cost - min(plan.cost, left_out(s.filing, position))
    cdef Knowledge kept = Knowledge(cost, plan.test, 0, min(<int>PROVEN, plan.effort + 1))
    overwrite(&player.memo, key_for(s.filing, position) ^ player.key, &kept, position.size)


cdef inline int planned_test(Player* player, Position* position, int effort) noexcept nogil:
    """The first test of the position's plan, or -1 if it has none of finite cost."""
    recall(player.searcher.filing, position)
    cdef Plan plan = play_out(player, position, effort)
    if plan.cost == INFINITE or player.searcher.context.halted:
        return -1
    if plan.test == NO_HINT:
        return first_best_test(player.searcher, position, plan.cost)
    return plan.test
