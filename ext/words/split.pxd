"""Playing a guess: from a position to the groups that it leaves."""

from libc.stdint cimport uint16_t, uint32_t

from search.costs cimport charge, cost_t, plus
from search.keys cimport key_t
from search.knowledge cimport EXACT, Knowledge
from search.levels cimport Level
from words.capacity cimport Capacity, size_up
from words.context cimport Context, allocate
from words.game cimport Game, mass_of
from words.legality cimport Legality, key_of_fresh_facts
from words.position cimport Position, Split, is_candidate
from words.tally cimport (
    Tally, clear_tally, lay_out, new_tally, put_largest_first, size_of, tally_replies,
)


cdef struct Splitter:
    Context* context
    Capacity* capacity
    Legality* legality
    Tally* tally
    uint32_t* places
    Position** groups  # by depth: those of the guess being tried
    uint16_t** answers  # by depth: their candidates


cdef inline Splitter* new_splitter(
    Context* context, Capacity* capacity, Legality* legality
) except NULL:
    cdef const Game* game = context.game
    cdef Splitter* splitter = <Splitter*>allocate(context, 1, sizeof(Splitter))
    splitter.context, splitter.capacity, splitter.legality = context, capacity, legality
    splitter.tally = new_tally(context)
    splitter.places = <uint32_t*>allocate(context, game.most_groups, 4)
    splitter.groups = <Position**>allocate(context, context.last, sizeof(void*))
    splitter.answers = <uint16_t**>allocate(context, context.last, sizeof(void*))
    for depth in range(context.last):
        splitter.groups[depth] = <Position*>allocate(context, game.most_groups, sizeof(Position))
        splitter.answers[depth] = <uint16_t*>allocate(context, game.answers, 2)
    return splitter


cdef inline Split split(
    Splitter* splitter, const Position* position, int guess, bint keep_settled
) noexcept nogil:
    """The groups, with their size bounds. They last until the next split at this depth.

    Groups that their size settles count in the total, and are listed only if `keep_settled`.
    """
    cdef const Context* context = splitter.context
    cdef const Game* game = context.game
    cdef const Level* level = &context.levels[position.depth]
    cdef Tally* tally = splitter.tally
    cdef uint16_t* answers = splitter.answers[position.depth]
    cdef Split result = Split(0, splitter.groups[position.depth], 0)
    cdef Position group
    cdef bint shortcut = context.rising and splitter.capacity.size_rule.on and not keep_settled
    cdef int i

    tally_replies(tally, position, guess)
    put_largest_first(tally, 2)
    lay_out(tally, position, splitter.places, answers)
    for i in range(tally.count):
        group.answers, group.size = answers, size_of(tally, i)
        answers += group.size
        if group.answers[0] == game.answer_of[guess]:
            result.total = plus(result.total, charge(level.weight, mass_of(game, group.answers[0])))
        elif group.size == 1 and shortcut:
            result.total = plus(
                result.total, charge(level[1].weight, mass_of(game, group.answers[0]))
            )
        else:
            size_up(splitter.capacity, position, &group)
            result.total = plus(result.total, group.known.bound)
            if group.known.stage != EXACT or keep_settled:
                result.groups[result.count] = group
                result.count += 1
    clear_tally(tally)
    return result


cdef inline void set_key(
    const Splitter* splitter, const Position* position, Position* group
) noexcept nogil:
    """Give a group of the position its key. The guess that left it must have been `ask`ed."""
    cdef const key_t* answer_keys = splitter.context.game.answer_keys
    cdef int i
    group.facts_key = position.facts_key ^ key_of_fresh_facts(splitter.legality, group)
    cdef key_t key = group.facts_key ^ splitter.context.levels[group.depth].key
    for i in range(group.size):
        key ^= answer_keys[group.answers[i]]
    group.key = key


cdef inline cost_t sum_of_size_bounds(
    Capacity* capacity, const Tally* tally, const Position* position, int guess
) noexcept nogil:
    """The total of a split, from its tally alone. Only for answers of equal mass."""
    cdef const Knowledge* sized = capacity.by_size[position.depth + 1]
    cdef bint wins = is_candidate(capacity.context.game, position, guess)
    cdef cost_t total = capacity.context.levels[position.depth].weight if wins else 0
    cdef Position group
    cdef int most = position.known.most, singles = -wins, size, i
    group.answers = NULL  # with equal masses the size bound does not read them
    for i in range(tally.count):
        size = size_of(tally, i)
        if sized[size].most != min(size, most):
            group.size = size
            size_up(capacity, position, &group)
        singles += size == 1
        total = plus(total, sized[size].bound & -<cost_t>(size > 1))
    return plus(total, charge(sized[1].bound, singles)) if singles else total
