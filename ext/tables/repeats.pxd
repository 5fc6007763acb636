"""Tests that split a position alike. Only the first, which is the cheapest, needs to be tried."""

from libc.stdint cimport uint16_t
from libc.string cimport memset

from search.keys cimport key_t
from search.rules cimport Rule, fires
from words.context cimport Context, allocate, new_rule
from words.game cimport Game, reply
from words.position cimport Position


cdef struct Repeats:
    Context* context
    Rule* rule
    key_t* seen  # an open hash table of the ways to split the position; 0 is a free slot
    size_t slots  # in use: a power of 2
    uint16_t* numbers  # by label: 1 for the first that occurs, and so on. All 0 between uses
    uint16_t* labels  # those that occur


cdef inline Repeats* new_repeats(Context* context) except NULL:
    cdef const Game* game = context.game
    cdef Repeats* repeats = <Repeats*>allocate(context, 1, sizeof(Repeats))
    repeats.context, repeats.rule = context, new_rule(context, "repeat")
    repeats.seen = <key_t*>allocate(context, 4 * game.guesses, sizeof(key_t))
    repeats.numbers = <uint16_t*>allocate(context, game.most_groups, 2)
    repeats.labels = <uint16_t*>allocate(context, game.most_groups, 2)
    return repeats


cdef inline void forget_splits(Repeats* repeats, int tests) noexcept nogil:
    """Prepare for so many tests of one position."""
    repeats.slots = 2
    while repeats.slots < <size_t>(2 * tests):
        repeats.slots *= 2
    memset(repeats.seen, 0, repeats.slots * sizeof(key_t))


cdef inline bint is_repeat(Repeats* repeats, const Position* position, int test) noexcept nogil:
    """Whether a test that was given before makes the same groups."""
    cdef key_t key = key_of_split(repeats, position, test)
    cdef size_t slot = <size_t>(key >> 64) & (repeats.slots - 1)
    while repeats.seen[slot] and repeats.seen[slot] != key:
        slot = (slot + 1) & (repeats.slots - 1)
    if fires(repeats.rule, repeats.seen[slot] == key):
        return True
    repeats.seen[slot] = key
    return False


cdef inline key_t key_of_split(Repeats* repeats, const Position* position, int test) noexcept nogil:
    """The sum of each row's key times the number of its group."""
    cdef const Game* game = repeats.context.game
    cdef uint16_t* numbers = repeats.numbers
    cdef key_t key = 0
    cdef int count = 0, label, i
    for i in range(position.size):
        label = reply(game, position.answers[i], test)
        if numbers[label] == 0:
            repeats.labels[count] = label
            count += 1
            numbers[label] = count
        key += game.answer_keys[position.answers[i]] * numbers[label]
    for i in range(count):
        numbers[repeats.labels[i]] = 0
    repeats.context.work += 10 + 2 * position.size
    return key
