"""The masses of a position's answers, rounded to a few weights that the sieve can add up.

By heaviest.pxd, a guess does well on a group as far as the heaviest answers of the parts that it
makes are heavy. The kernel only counts parts, but it takes the answers heaviest first, and can note
its count wherever the weight changes. Say that the weights are 25, 2 and 1, and that the counts
after them are 30, 34 and 35. The heaviest answers then weigh 23 * 30 + 1 * 34 + 1 * 35.

Each note takes time, so the answers are put in a few *tiers*, with one weight for each. An answer
that is lighter than its tier is taken to be that heavy. What an answer has beyond its tier's weight
is its *excess*, and that is taken never to be crowded. Both can only lower a bound.
"""

from libc.math cimport sqrt
from libc.stdint cimport uint16_t, uint32_t

from search.costs cimport INFINITE, cost_t, units_to_reach
from search.levels cimport Level
from search.rules cimport Rule
from words.capacity cimport mass_between
from words.context cimport Context, allocate, new_rule
from words.heaviest cimport Heaviest, goes_by_mass
from words.position cimport Position


cdef enum:
    # A tier costs about as much as reading a hundred answers, so large positions can afford more.
    FEWEST_TIERS = 3
    SIZE_FOR_A_TIER = 144  # a position with k * k times this many answers gets k more tiers
    MOST_TIERS = 16
    NEGLIGIBLE = 64  # masses share a tier if that is out by less than this part of the whole
    TOP_WEIGHT = 1023  # of the heaviest tier at most, in units
    # A step between tiers is cut to so many leading bits, as each costs an addition. If the tiers
    # mix different masses, precise steps would gain next to nothing.
    STEP_BITS = 5
    ROUGH_STEP_BITS = 2
    BONUS_BITS = 20  # with a larger bonus the position goes without tiers
    SCORE_BITS = 28  # enough for 2**16 groups of the top weight, and a bonus
    HALVINGS = 24  # of the range in which the tolerance is sought

cdef struct Tiers:
    Context* context
    Heaviest* heaviest
    Rule* rule
    bint apply  # to the groups of this position. If not, all its answers are in one tier
    int count
    int ends[MOST_TIERS]  # among the position's answers
    uint32_t weights[MOST_TIERS + 1]  # in units; 0 after the last
    cost_t unit  # of mass
    cost_t* excess  # by answer
    const Level* level  # of the groups


cdef inline Tiers* new_tiers(Context* context, Heaviest* heaviest) except NULL:
    cdef Tiers* tiers = <Tiers*>allocate(context, 1, sizeof(Tiers))
    tiers.context, tiers.heaviest, tiers.rule = context, heaviest, new_rule(context, "tiers")
    if context.game.masses:
        tiers.excess = <cost_t*>allocate(context, context.game.answers, sizeof(cost_t))
    return tiers


cdef inline void choose_tiers(Tiers* tiers, const Position* position) noexcept nogil:
    cdef const Level* level = &tiers.context.levels[position.depth + 1]
    cdef int most
    cdef bint is_exact
    tiers.level = level
    tiers.apply = (
        tiers.rule.on
        and goes_by_mass(tiers.heaviest, position.depth + 1)
        and level[1].floor < level[2].floor < INFINITE
    )
    if tiers.apply:
        most = FEWEST_TIERS + <int>sqrt(position.size // SIZE_FOR_A_TIER)
        is_exact = divide(tiers, position, min(most, <int>MOST_TIERS))
        give_weights(tiers, position, STEP_BITS if is_exact else ROUGH_STEP_BITS)
        tiers.apply = (
            tiers.unit <= (INFINITE >> SCORE_BITS) // level[2].floor
            and bonus_of(tiers, position.answers[0]) >> BONUS_BITS == 0
        )
    if not tiers.apply:
        tiers.count, tiers.ends[0] = 1, position.size


cdef inline bint divide(Tiers* tiers, const Position* position, int most) noexcept nogil:
    """Into at most `most` tiers, with about the least tolerance that allows that.

    Returns whether the masses within each tier differ by next to nothing.
    """
    cdef double enough = <double>tiers.context.game.masses[position.answers[0]] * position.size
    cdef double too_little = 0, middle
    cdef cost_t mass = mass_between(tiers.context.game, position, 0, position.size)
    if divide_within(tiers, position, most, <double>(mass // NEGLIGIBLE)):
        return True
    for _ in range(HALVINGS):
        middle = (too_little + enough) / 2
        if divide_within(tiers, position, most, middle):
            enough = middle
        else:
            too_little = middle
    divide_within(tiers, position, most, enough)
    return False


cdef inline bint divide_within(
    Tiers* tiers, const Position* position, int most, double tolerance
) noexcept nogil:
    """Make each tier as long as it can be, while its length times its range is within tolerance.

    Returns whether `most` tiers were enough. The last one takes all that is left in any case.
    """
    cdef const cost_t* masses = tiers.context.game.masses
    cdef const uint16_t* answers = position.answers
    cdef int first = 0, last, beyond, middle
    tiers.count = 0
    while first < position.size and tiers.count < most:
        last, beyond = first, position.size
        while last + 1 < beyond:
            middle = (last + beyond) // 2
            if (middle - first) * <double>(
                masses[answers[first]] - masses[answers[middle]]
            ) <= tolerance:
                last = middle
            else:
                beyond = middle
        tiers.ends[tiers.count] = first = beyond
        tiers.count += 1
    tiers.ends[tiers.count - 1] = position.size
    return first == position.size


cdef inline void give_weights(Tiers* tiers, const Position* position, int bits) noexcept nogil:
    """Each tier weighs about as much as its middle answer."""
    cdef const cost_t* masses = tiers.context.game.masses
    cdef const uint16_t* answers = position.answers
    cdef cost_t mass
    cdef uint32_t step
    cdef int tier, first, shift, i
    tiers.unit = 1 + masses[answers[(tiers.ends[0] - 1) // 2]] // (TOP_WEIGHT + 1)
    tiers.weights[tiers.count] = 0
    for tier in range(tiers.count - 1, -1, -1):
        first = tiers.ends[tier - 1] if tier else 0
        mass = masses[answers[(first + tiers.ends[tier] - 1) // 2]]
        step, shift = <uint32_t>(mass // tiers.unit) - tiers.weights[tier + 1], 0
        while step >> shift + bits:
            shift += 1
        tiers.weights[tier] = tiers.weights[tier + 1] + (step >> shift << shift)
        for i in range(first, tiers.ends[tier]):
            mass = masses[answers[i]]
            tiers.excess[answers[i]] = mass - min(mass, tiers.weights[tier] * tiers.unit)


cdef inline cost_t bonus_of(const Tiers* tiers, int answer) noexcept nogil:
    """What a guess saves by winning the answer at once, in units of weight, rounded up."""
    cdef const Level* level = tiers.level
    cdef cost_t saved = (level[1].floor - level[0].floor) * tiers.context.game.masses[answer]
    return units_to_reach(saved, 0, (level[2].floor - level[1].floor) * tiers.unit)


cdef inline cost_t bound_by_weight(Tiers* tiers, const Position* group, int weight) noexcept nogil:
    """A bound on the group's cost, if no guess has more than this weight on it."""
    cdef const Level* level = tiers.level
    cdef cost_t early = weight * tiers.unit
    cdef int i
    for i in range(group.size):
        early += tiers.excess[group.answers[i]]
    cdef cost_t mass = mass_between(tiers.context.game, group, 0, group.size)
    cdef cost_t if_all_late = level[2].floor * mass
    tiers.rule.fired += 1
    return if_all_late - min(if_all_late, (level[2].floor - level[1].floor) * early)
