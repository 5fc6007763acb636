"""Play-outs: good trees for positions that are too large to prove. They bound nothing from below.

At effort 0 a position takes its most promising guess. At effort 3, say, it holds a race. Sixteen
guesses are priced by whole trees of effort 0, the best eight of them by trees of effort 1, the best
four at effort 2, and the winner at effort 3. So each step of effort takes about three times as
long, and no effort is worse than a lower one. Small positions are proven instead, and a position
whose groups are all proven gets a short try at a proof of its own.

The memo keeps each position's best plan, under a key that no proof looks up.
"""

from libc.stdint cimport uint64_t

from kernels.kernels cimport FEW
from search.costs cimport INFINITE, cost_t, plus
from search.keys cimport key_t, random_keys
from search.knowledge cimport NO_HINT, Knowledge
from search.memo cimport look_up, overwrite
from words.context cimport Context, allocate, must_halt
from words.legality cimport ask, find_legal, unask
from words.pegs.promising cimport is_provable, promising_pegs, widening
from words.playouts.promise cimport Best, Rater, most_promising, new_rater
from words.playouts.trouble cimport Trouble, new_trouble, note_trouble, troubled_part
from words.position cimport Position, Split, is_open, recall
from words.scan cimport scan_work
from words.search cimport Searcher, cost_of_guess, first_best_guess, value
from words.shares cimport in_turn, note_lost, put_last_lost_first
from words.split cimport split
from words.stages cimport recall_groups


cdef enum:
    PROVEN = 254  # as an effort: no tree costs less
    WIDEST = 8  # a race has at most 2 to this power of guesses
    RESCUES = 6  # times that a race takes in more guesses, if most of its own lose
    SPARE = 3  # guesses that it then tries, beyond those that it wants
    MOST_ENTERED = (1 << WIDEST) + SPARE + 1  # at a time
    TELLING_LOSS = 32  # candidates at most, in a lost position whose answers all count as trouble
    SCANS_IF_SMALL = 256  # the work for a proof at effort 0, where a larger position gets one scan
    LEAST_SCAN = 20_000  # work. With few guesses, a proof's time goes elsewhere

cdef struct Plan:
    cost_t cost  # of a real tree, or INFINITE
    int guess  # or NO_HINT if there is no tree, or if it is the proof's
    int effort  # that has gone into it, or -1

cdef struct Field:  # of one race
    Position* position
    Plan* best
    Plan* plans  # one for each guess, cheapest first
    int count
    int lost  # how many of them have no tree
    cost_t proven  # the least cost of a guess whose groups are all proven

cdef struct Player:
    Searcher* searcher
    Rater* rater
    Trouble* trouble
    key_t key
    Plan** fields  # by depth: the guesses in the race, cheapest first


cdef inline Player* new_player(Searcher* searcher) except NULL:
    cdef Context* context = searcher.context
    cdef Player* player = <Player*>allocate(context, 1, sizeof(Player))
    cdef int most = min(context.game.guesses, (RESCUES + 1) * MOST_ENTERED)
    player.searcher, player.rater = searcher, new_rater(context, searcher.one_step.scanner)
    player.trouble = new_trouble(context)
    player.key = random_keys(&context.arena, "plans", 1)[0]
    player.fields = <Plan**>allocate(context, context.last, sizeof(void*))
    for depth in range(context.last):
        player.fields[depth] = <Plan*>allocate(context, most, sizeof(Plan))
    return player


cdef inline Plan play_out(Player* player, Position* position, int effort) noexcept nogil:
    """A plan of at least this effort, for a position that has been recalled.

    If the search has halted, the plan means nothing.
    """
    cdef Context* context = player.searcher.context
    cdef Plan plan = plan_for(player, position)
    cdef bint is_small = position.size <= FEW or is_provable(player.searcher.pegs, position)
    if plan.effort >= effort or must_halt(context):
        return plan

    if is_small:
        plan = try_to_prove(player, position, plan, <uint64_t>SCANS_IF_SMALL << effort)
        if plan.effort == PROVEN and plan.guess == NO_HINT:
            return plan  # the memo has it already
    if plan.effort < PROVEN and race(player, position, &plan, effort) and not is_small:
        if not player.searcher.pegs.rule.on:  # with pegs, far too many guesses would be left
            plan = try_to_prove(player, position, plan, <uint64_t>1 << effort)

    plan.effort = PROVEN if plan.cost <= position.known.bound else effort
    if not context.halted:
        keep_plan(player, position, plan)
    return plan


cdef inline Best promising(
    Player* player, const Position* position, const Position* focus, int wanted
) noexcept nogil:
    if player.searcher.pegs.rule.on and focus.size == position.size:
        return promising_pegs(player.searcher.pegs, position, wanted, player.rater.room)
    return most_promising(player.rater, position, focus, wanted)


cdef inline int width(int steps) noexcept nogil:
    """How many guesses are in a race with so many steps of effort to go."""
    return 1 << min(steps + 1, <int>WIDEST) if steps else 1


cdef inline bint race(Player* player, Position* position, Plan* best, int effort) noexcept nogil:
    """Improve the best plan. Returns whether it is lost, or met by a guess with proven groups."""
    cdef Field field = Field(position, best, player.fields[position.depth], 0, 0, INFINITE)
    cdef int wanted = width(effort), count, level, i
    cdef Position focus

    # 1. Price the guess of the plan so far, and the most promising ones.
    if best.guess != NO_HINT:
        enter(player, &field, best.guess, 0)
    count = min(wanted * widening(player.searcher.pegs, position), 1 << WIDEST)
    enter_promising(player, &field, position, count)

    # 2. If most of them lose, add some that attend to the answers that are lost.
    for _ in range(RESCUES):
        if 2 * (field.count - field.lost) < wanted and field.lost and is_on(player, &field):
            focus = troubled_part(player.trouble, position)
            enter_promising(player, &field, &focus, wanted + SPARE)

    # 3. Price the better half again, with more effort.
    for level in range(1, effort + 1):
        count, field.count = field.count, 0
        wanted = width(effort - level)
        for i in range(count):
            if field.plans[i].effort < PROVEN and field.count < wanted:
                enter(player, &field, field.plans[i].guess, level)
    return field.proven == best.cost


cdef inline bint is_on(const Player* player, const Field* field) noexcept nogil:
    return field.best.cost > field.position.known.bound and not player.searcher.context.halted


cdef inline void enter_promising(
    Player* player, Field* field, const Position* focus, int wanted
) noexcept nogil:
    """Enter up to so many new guesses, until the field has that many that do not lose."""
    cdef int guesses[MOST_ENTERED]
    cdef int listed = wanted + (field.count if focus != field.position else 0), entered = 0, i, j
    cdef Best best = promising(player, field.position, focus, listed)
    for i in range(best.count):  # pricing them will use the rater again
        guesses[entered] = best.each[i].guess
        for j in range(field.count):
            if field.plans[j].guess == best.each[i].guess:
                break
        else:
            entered += entered < wanted
    for i in range(entered):
        if focus == field.position or field.count - field.lost < wanted - SPARE:
            enter(player, field, guesses[i], 0)


cdef inline void enter(Player* player, Field* field, int guess, int effort) noexcept nogil:
    """Price a guess, and put it in its place."""
    if not is_on(player, field):
        return
    cdef Plan plan = price(player, field.position, guess, effort, field.best.cost)
    cdef int place = field.count
    if plan.cost < field.best.cost:
        field.best.cost, field.best.guess = plan.cost, guess
    if plan.effort == PROVEN:
        field.proven = min(field.proven, plan.cost)
    while place and field.plans[place - 1].cost > plan.cost:
        field.plans[place] = field.plans[place - 1]
        place -= 1
    field.plans[place] = plan
    field.count += 1
    field.lost += plan.cost == INFINITE


cdef inline Plan price(
    Player* player, const Position* position, int guess, int effort, cost_t to_beat
) noexcept nogil:
    """Play out a guess's groups. The plan's effort is PROVEN if that of every group is.

    If bounds show that it cannot cost less than `to_beat`, its plan is PROVEN, with such a cost.
    """
    cdef Searcher* s = player.searcher
    cdef Position* group
    cdef Plan plan, below
    cdef cost_t before
    cdef int i
    s.context.nodes += 1
    find_legal(s.legality, position)
    ask(s.legality, position.depth, guess)
    cdef Split groups = split(s.splitter, position, guess, False)
    if groups.count and is_provable(s.pegs, groups.groups):  # then all are: it is the largest
        unask(s.legality, position.depth)
        return Plan(cost_of_guess(s, position, guess, to_beat), guess, PROVEN)
    recall_groups(s.memo, s.splitter, position, &groups, to_beat)
    if groups.count:
        put_last_lost_first(s.shares, &groups)
    plan = Plan(groups.total, guess, PROVEN)
    for i in range(groups.count):
        if groups.total >= to_beat or plan.cost == INFINITE or s.context.halted:
            break
        group = in_turn(&groups, i)
        before = group.known.bound
        below = play_out(player, group, effort)
        groups.total = plus(groups.total, group.known.bound - before)
        plan.cost = plus(plan.cost, max(below.cost, before) - before)
        plan.effort = min(plan.effort, below.effort)
        if below.cost == INFINITE:
            note_lost(s.shares, group)
            if group.size <= TELLING_LOSS:
                note_trouble(player.trouble, group)
    unask(s.legality, position.depth)
    return plan if groups.total < to_beat else Plan(groups.total, guess, PROVEN)


cdef inline Plan try_to_prove(
    Player* player, Position* position, Plan plan, uint64_t scans
) noexcept nogil:
    """Search for a cheaper tree, with as much work as so many scans of every guess take."""
    cdef Context* context = player.searcher.context
    cdef uint64_t scan = scan_work(context.game, position.size) * context.game.guesses // 8
    cdef uint64_t budget = context.budget
    if context.halted:
        return plan
    context.budget = min(budget, context.work + scans * max(scan, <uint64_t>LEAST_SCAN))
    cdef cost_t cost = value(player.searcher, position, plan.cost)
    if not context.halted:
        plan = Plan(min(cost, plan.cost), NO_HINT if cost < plan.cost else plan.guess, PROVEN)
    context.budget, context.halted = budget, False
    must_halt(context)
    return plan


cdef inline Plan plan_for(Player* player, const Position* position) noexcept nogil:
    """The best that is known."""
    cdef Knowledge kept = Knowledge(0, NO_HINT, 0, 0)
    if not is_open(position, INFINITE):
        return Plan(position.known.bound, NO_HINT, PROVEN)
    look_up(player.searcher.memo, position.key ^ player.key, &kept)
    if kept.stage == 0:
        return Plan(INFINITE, NO_HINT, -1)
    return Plan(kept.bound, kept.hint, kept.stage - 1)


cdef inline void keep_plan(Player* player, const Position* position, Plan plan) noexcept nogil:
    cdef Knowledge kept = Knowledge(plan.cost, plan.guess, 0, plan.effort + 1)
    overwrite(player.searcher.memo, position.key ^ player.key, &kept, position.size)


cdef inline int planned_guess(Player* player, Position* position) noexcept nogil:
    """The first guess of the position's plan, or -1 if that is no tree."""
    cdef Searcher* s = player.searcher
    recall(s.memo, position)
    cdef Plan plan = play_out(player, position, 0)
    cdef int hint = position.known.hint
    if plan.cost == INFINITE or s.context.halted:
        return -1
    if plan.guess != NO_HINT:
        return plan.guess
    find_legal(s.legality, position)
    if hint != NO_HINT and cost_of_guess(s, position, hint, plan.cost + 1) <= plan.cost:
        return hint
    return first_best_guess(s, position, plan.cost)
