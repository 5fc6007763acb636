"""Which group of a guess to search next, and with what cutoff. Neither choice changes a result.

Raising many bounds a little is far cheaper than solving a few groups outright. So each group is
asked only for its share of what the guess's total still lacks. If a round of that is not enough,
the shares double. A group's share goes by its size, its mass and its legal guesses.

Openers have groups in common. A bound that an earlier opener has raised is dearer to raise again,
so for an opener that raise counts towards the group's share.
"""

from libc.math cimport ceil, sqrt
from libc.stdint cimport uint64_t

from search.costs cimport INFINITE, cost_t
from search.rules cimport Rule, fires
from words.capacity cimport mass_between
from words.context cimport Context, allocate, new_rule
from words.game cimport ANY_GUESS, Game, count_guesses
from words.legality cimport Legality, find_legal
from words.position cimport Position, Split, holds_answer
from words.stages cimport refuting


cdef enum:
    MOST_EASE = 48  # a group's ease is the number of guesses for each that is legal in it
    # A group is asked for all that is missing if it has fewer guesses left than this, or has so
    # many and is small.
    SHORT_GAME = 4
    SMALL_GROUP = 32
    REMEMBERED = 1 << 15  # raises. The openers that have a group in common come close together
    LEVELLING_PASSES = 3  # each leaves out more groups, but after these hardly any

cdef extern from *:
    # Any raise has to refute every guess again, so one of less than this fraction is put off.
    const double LEAST_RAISE "0.2"
    const double NEARLY_ALL "0.999999"  # of a sum that has been rounded

cdef struct Share:  # of one group
    double by_size  # its part in a round, against those of the other groups
    double from_base  # likewise, or 0 if it sits that round out
    cost_t base  # the bound that it had before any search, as far as that is known

cdef struct Raise:  # what the searches of one of the openers' groups have added to its bound
    uint64_t key
    double amount

cdef struct Round:
    Split* groups
    Share* shares
    int last_stage  # a group that has reached it takes no more turns
    bint is_from_base  # whether earlier raises count, as they may in the first round
    double boost  # by which the shares are multiplied
    double parts  # of the groups that are still to share
    double raised  # how far their bounds are above their bases

cdef struct Shares:
    Context* context
    Legality* legality
    Rule* rule
    Share** by_depth
    Raise* raises  # by key
    int last_lost  # an answer of the last group that proved infeasible, or -1


cdef inline Shares* new_shares(Context* context, Legality* legality) except NULL:
    cdef Shares* shares = <Shares*>allocate(context, 1, sizeof(Shares))
    cdef Share** by_depth = <Share**>allocate(context, context.last + 1, sizeof(void*))
    for depth in range(context.last + 1):
        by_depth[depth] = <Share*>allocate(context, context.game.most_groups, sizeof(Share))
    shares[0] = Shares(
        context, legality, new_rule(context, "shares"), by_depth,
        <Raise*>allocate(context, REMEMBERED, sizeof(Raise)), -1,
    )
    return shares


cdef inline Position* in_turn(Split* groups, int turn) noexcept nogil:
    """Smallest first, so that the large ones make up for any that has too little to give."""
    return &groups.groups[groups.count - 1 - turn]


cdef inline void put_last_lost_first(const Shares* shares, Split* groups) noexcept nogil:
    """The answer that was last lost is likely to be lost again, so its group goes first."""
    cdef Position* first = in_turn(groups, 0)
    cdef int i
    for i in range(groups.count if shares.last_lost >= 0 else 0):
        if holds_answer(&groups.groups[i], shares.last_lost):
            groups.groups[i], first[0] = first[0], groups.groups[i]
            return


cdef inline void note_lost(Shares* shares, const Position* group) noexcept nogil:
    if not holds_answer(group, shares.last_lost):
        shares.last_lost = group.answers[group.size // 2]


cdef inline Round first_round(
    Shares* shares, Split* groups, cost_t beta, int last_stage, bint from_base
) noexcept nogil:
    """For a guess that has some groups. If `from_base`, an opener counts the earlier raises."""
    cdef int depth = groups.groups[0].depth, i
    cdef Round round = Round(groups, shares.by_depth[depth], last_stage, False, 1, 0, 0)
    cdef Position* group
    put_last_lost_first(shares, groups)
    for i in range(groups.count):
        group = &groups.groups[i]
        if takes_turns(&round, i):
            round.shares[i] = Share(part_by_size(shares, group), 0, group.known.bound)
    if from_base and depth == 1 and beta < INFINITE:
        count_earlier_raises(shares, &round, <double>(beta - groups.total))
    add_up_parts(&round)
    return round


cdef inline bint takes_turns(const Round* round, int i) noexcept nogil:
    return round.groups.groups[i].known.stage < round.last_stage


cdef inline Raise* raise_of(const Shares* shares, const Position* group) noexcept nogil:
    cdef Raise* earlier = &shares.raises[<size_t>group.key % REMEMBERED]
    if earlier.key != <uint64_t>group.key:
        earlier[0] = Raise(<uint64_t>group.key, 0)
    return earlier


cdef inline void count_earlier_raises(
    const Shares* shares, Round* round, double missing
) noexcept nogil:
    """Share out from the bases, and leave out the groups that have about their share already."""
    cdef const Position* groups = round.groups.groups
    cdef Share* share
    cdef double level
    cdef int i
    round.is_from_base = True
    for i in range(round.groups.count):
        share = &round.shares[i]
        if takes_turns(round, i):
            share.base -= min(share.base, <cost_t>raise_of(shares, &groups[i]).amount)
            share.from_base = share.by_size
    for _ in range(LEVELLING_PASSES):
        add_up_parts(round)
        level = (missing + round.raised) / round.parts if round.parts else 0
        for i in range(round.groups.count if missing > LEAST_RAISE * round.raised else 0):
            if level * round.shares[i].from_base < (1 + LEAST_RAISE) * raised_by(round, i):
                round.shares[i].from_base = 0


cdef inline double part_by_size(const Shares* shares, const Position* group) noexcept nogil:
    """How much a group has to give, and how cheaply.

    What it has grows with its mass. A raise takes about the same work whatever the masses are, so
    heavy answers count for more than their mass. The work grows with the legal guesses, as each has
    to be refuted. With masses or few legal guesses, small groups are relatively cheaper.
    """
    cdef const Game* game = shares.context.game
    cdef double part = group.size, mean, legal
    if game.masses:
        mean = (1 + <double>mass_between(game, group, 0, group.size)) / group.size
        part *= mean * sqrt(mean)
    if game.legality != ANY_GUESS:
        legal = count_guesses(game, find_legal(shares.legality, group))
        part *= sqrt(min(<double>MOST_EASE, game.guesses / legal))
    if game.masses or game.legality != ANY_GUESS:
        part /= sqrt(sqrt(group.size))
    return part


cdef inline bint next_round(Round* round) noexcept nogil:
    """False if no group takes turns any more."""
    round.boost, round.is_from_base = 2 * round.boost, False
    return add_up_parts(round)


cdef inline bint add_up_parts(Round* round) noexcept nogil:
    """Returns whether any group still takes turns."""
    cdef bint any_open = False
    cdef int i
    round.parts = round.raised = 0
    for i in range(round.groups.count):
        if takes_turns(round, i):
            any_open = True
            round.parts += part_of(round, i)
            round.raised += raised_by(round, i) if part_of(round, i) else 0
    return any_open


cdef inline double part_of(const Round* round, int i) noexcept nogil:
    return round.shares[i].from_base if round.is_from_base else round.shares[i].by_size


cdef inline double raised_by(const Round* round, int i) noexcept nogil:
    return <double>(round.groups.groups[i].known.bound - round.shares[i].base)


cdef inline cost_t shared_target(
    const Shares* shares, Round* round, const Position* group, cost_t beta
) noexcept nogil:
    """The cutoff for the group whose turn it is. If it is its bound, it sits this out."""
    cdef cost_t target = refuting(round.groups, group, beta)
    if not fires(shares.rule, target < INFINITE and not is_near_the_end(shares.context, group)):
        return target
    cdef double missing = <double>(beta - round.groups.total)
    cdef double asked = ceil(take_share(round, group - round.groups.groups, missing))
    return target if asked >= missing else min(target, group.known.bound + <cost_t>asked)


cdef inline bint is_near_the_end(const Context* context, const Position* group) noexcept nogil:
    """Where guesses become illegal, such a group is quick to solve, and often proves to be lost."""
    cdef int left = context.last - group.depth
    return context.game.legality != ANY_GUESS and (
        left < SHORT_GAME or left == SHORT_GAME and group.size <= SMALL_GROUP
    )


cdef inline double take_share(Round* round, int i, double missing) noexcept nogil:
    """How much to raise a group's bound. The last is asked for all the rest."""
    cdef double part = part_of(round, i), raised = raised_by(round, i)
    if part == 0:
        return 0
    if part >= NEARLY_ALL * round.parts:
        return missing
    cdef double fraction = part / round.parts
    round.parts -= part
    if not round.is_from_base:
        return missing * fraction * round.boost

    # What a raise costs depends on how far it is from the base, so that is what is shared out.
    cdef double asked = (missing + round.raised) * fraction - raised
    round.raised -= raised
    return asked if asked > LEAST_RAISE * raised else 0


cdef inline void note_search(Shares* shares, const Position* group, cost_t before) noexcept nogil:
    """Learn from the search of a group, whose bound was `before`."""
    if group.depth == 1 and group.known.bound < INFINITE:
        raise_of(shares, group).amount += <double>(group.known.bound - before)
