"""Which group of a guess to search next, and with what cutoff. Neither choice changes a result.

Raising many bounds a little is far cheaper than solving a few groups outright. So each group is
asked only for its share of what the guess's total still lacks.
"""

from libc.math cimport sqrt

from search.costs cimport INFINITE, cost_t, share
from search.rules cimport Rule, fires
from words.context cimport Context, allocate, new_rule
from words.game cimport ANY_GUESS, Game, count_guesses
from words.legality cimport Legality, find_legal
from words.one_step cimport OneStep, fewest_groups
from words.position cimport FEW, Position, Split, holds_answer


cdef enum:
    LAX_GROUPS = 8  # a cutoff that asks a guess for no more groups than this refutes few
    MOST_EASE = 48  # a group's ease is the number of guesses for each that is legal in it
    LARGEST_PART = 1 << 13
    MOST_BOOST = 1 << 17  # so that a boosted part fits an int

cdef struct Shares:
    Context* context
    Legality* legality
    OneStep* one_step
    Rule* rule
    int last_lost  # an answer of the last group that proved infeasible, or -1


cdef inline Shares* new_shares(Context* context, Legality* legality, OneStep* one_step) except NULL:
    cdef Shares* shares = <Shares*>allocate(context, 1, sizeof(Shares))
    shares[0] = Shares(context, legality, one_step, new_rule(context, "shares"), -1)
    return shares


cdef inline Position* in_turn(const Shares* shares, Split* groups, int turn) noexcept nogil:
    """Smallest first, so that the large ones make up for any that gives less than its share."""
    return &groups.groups[groups.count - 1 - turn]


cdef inline void put_last_lost_first(const Shares* shares, Split* groups) noexcept nogil:
    """The answer that was last lost is likely to be lost again, so its group goes first."""
    cdef Position* first = in_turn(shares, groups, 0)
    cdef int i
    for i in range(groups.count if shares.last_lost >= 0 else 0):
        if holds_answer(&groups.groups[i], shares.last_lost):
            groups.groups[i], first[0] = first[0], groups.groups[i]
            return


cdef inline void note_lost(Shares* shares, const Position* group) noexcept nogil:
    if not holds_answer(group, shares.last_lost):
        shares.last_lost = group.answers[group.size // 2]


cdef inline int part_of(const Shares* shares, const Position* group) noexcept nogil:
    """A large group has more to give, but each step of its bound takes far more work.

    A step takes less where few guesses are left legal, as each has to be refuted.
    """
    cdef const Game* game = shares.context.game
    if game.legality == ANY_GUESS:
        return <int>sqrt(4 * group.size)
    cdef double legal = count_guesses(game, find_legal(shares.legality, group))
    cdef double ease = min(<double>MOST_EASE, game.guesses / legal)
    return min(<int>LARGEST_PART, <int>(4 * sqrt(group.size * sqrt(group.size) * ease)))


cdef inline cost_t shared_target(
    const Shares* shares, const Position* group, cost_t target, int part, int parts
) noexcept nogil:
    """The cutoff for a group that owes `part` in `parts` of the way to `target`."""
    cdef const Game* game = shares.context.game
    if not fires(shares.rule, target < INFINITE and part < parts):
        return target
    cdef cost_t modest = group.known.bound + share(target - group.known.bound, part, parts)
    if fewest_groups(shares.one_step, group, False, modest) > LAX_GROUPS:
        return modest
    # That lets nearly every guess through, so asking for more costs little, unless it takes the
    # proof of a trap in a large group.
    return target if game.legality == ANY_GUESS or group.size <= 2 * FEW else modest
