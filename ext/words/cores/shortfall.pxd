"""Counting the shortfall of some answers, with a guess in each bit, and so making a core of them.

Two guesses win at most one answer from each group of the first. So the shortfall is the number of
answers less the most groups that a legal guess makes.
"""

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

from search.bitsets cimport add, has, overlap, remove
from words.context cimport Context, allocate
from words.cores.comparing cimport PLANES, Comparer, count_groups, new_comparer
from words.cores.core cimport Core, Facts, needs_of
from words.cores.finest cimport Finest, choose_letters, list_for, requires
from words.cores.guess_list cimport GuessList, askers_in
from words.cores.questions cimport QUESTION_WORDS, Agreement, Questions, find_agreement
from words.game cimport KEEP_YES_AND_NO


cdef struct Counter:
    Context* context
    const Questions* questions
    Finest* finest
    Comparer* comparer
    # Of the answers that were counted last:
    Agreement agreement
    int choice  # the letters that picked `guesses`: see finest.pxd
    const GuessList* guesses
    uint64_t* legal  # a set of places among `guesses`
    uint64_t* too_good  # another: the guesses whose groups would spoil the shortfall


cdef inline Counter* new_counter(Context* context, Finest* finest) except NULL:
    cdef Counter* counter = <Counter*>allocate(context, 1, sizeof(Counter))
    cdef int words = finest.questions.guess_words
    counter.context, counter.questions, counter.finest = context, finest.questions, finest
    counter.comparer = new_comparer(context, finest.questions)
    counter.legal = <uint64_t*>allocate(context, words, 8)
    counter.too_good = <uint64_t*>allocate(context, words, 8)
    return counter


cdef inline void make_core(
    Counter* counter, const uint16_t* answers, int size, const Facts* facts, int wanted, Core* core
) noexcept nogil:
    """Fill in the core of these answers, counting only the guesses that the `facts` leave legal.

    A core that needs fewer facts can be used after more guesses. So it does without as many as it
    can, last ones first, as long as its shortfall does not fall, or is still the `wanted` one.
    """
    cdef uint64_t* needs = <uint64_t*>needs_of(core, counter.questions)
    cdef int i
    memset(needs, 0, 8 * counter.questions.words)
    for i in range(facts.count):
        add(needs, facts.items[i].question)
    find_agreement(counter.questions, answers, size, &counter.agreement)
    for i in range(counter.questions.words):
        core.sets[i] = counter.agreement.live[i]
    choose_guesses(counter, needs, facts.lasting)
    count_groups(counter.comparer, counter.guesses, answers, size, &counter.agreement)
    cdef int most = most_groups(counter, facts, needs)
    if facts.count:
        drop_needs(counter, max(most, size - wanted), facts, needs)
        most = most_groups(counter, facts, needs)
    core.answer, core.size, core.shortfall = answers[0], size, size - most


cdef inline void choose_guesses(
    Counter* counter, const uint64_t* needs, const uint64_t* required
) noexcept nogil:
    """Pick a short list that holds a legal guess with the most groups.

    The list drops a guess if another asks all its telling questions. The needs count as telling, so
    that the other is legal too. In strict mode any further question may make it illegal, so there
    every question counts.
    """
    cdef uint64_t telling[QUESTION_WORDS]
    cdef bint strict = counter.context.game.legality == KEEP_YES_AND_NO
    cdef int word
    for word in range(counter.questions.words):
        telling[word] = ~<uint64_t>0 if strict else counter.agreement.live[word] | needs[word]
    counter.choice = choose_letters(counter.finest, telling, required)
    counter.guesses = list_for(counter.finest, counter.choice)


cdef inline void keep_legal(
    Counter* counter, const Facts* facts, const uint64_t* needs
) noexcept nogil:
    """Fill in `legal`, by those of the facts whose questions are among the `needs`."""
    cdef int words = counter.guesses.words, word, i
    cdef uint64_t* legal = counter.legal
    cdef const uint64_t* askers
    cdef uint64_t flip
    memset(legal, 0xFF, 8 * words)  # a place past the end has one group at most
    for i in range(facts.count):
        if has(needs, facts.items[i].question):
            askers = askers_in(counter.guesses, facts.items[i].question)
            flip = 0 if facts.items[i].yes else ~<uint64_t>0
            for word in range(words):
                legal[word] &= askers[word] ^ flip


cdef inline int most_groups(
    Counter* counter, const Facts* facts, const uint64_t* needs
) noexcept nogil:
    """The most groups that a legal guess makes. The number is found from its highest bit down."""
    cdef int words = counter.guesses.words, most = 0, plane, word
    cdef uint64_t* legal = counter.legal
    cdef const uint64_t* bits
    keep_legal(counter, facts, needs)
    for plane in range(PLANES - 1, -1, -1):
        bits = counter.comparer.groups + plane * words
        if overlap(legal, bits, words):
            most |= 1 << plane
            for word in range(words):
                legal[word] &= bits[word]
    return most


cdef inline void drop_needs(
    Counter* counter, int most, const Facts* facts, uint64_t* needs
) noexcept nogil:
    """Keep only enough facts to make illegal every guess with more than `most` groups."""
    cdef int words = counter.guesses.words, question, plane, word, i
    cdef uint64_t* too_good = counter.too_good
    cdef const uint64_t* bits
    memset(too_good, 0, 8 * words)
    for plane in range(PLANES):
        bits = counter.comparer.groups + plane * words
        for word in range(words):
            if most >> plane & 1:
                too_good[word] &= bits[word]
            else:
                too_good[word] |= bits[word]
    for i in range(facts.count - 1, -1, -1):
        question = facts.items[i].question
        if not requires(counter.finest, counter.choice, question):
            remove(needs, question)
            keep_legal(counter, facts, needs)
            if overlap(counter.legal, too_good, words):
                add(needs, question)
