"""Counting the shortfall of some answers, with a guess in each bit, and so making a core of them.

Two guesses win at most one answer from each group of the first. So the shortfall is the number of
answers less the most groups that a legal guess makes.
"""

from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from bitsets cimport add, has, list_members, overlap, remove
from context cimport Context, allocate
from core cimport LARGEST_CORE, Core, Facts, needs_of
from finest cimport Finest, GuessList, askers_in, choose_letters, list_for, requires
from game cimport KEEP_YES_AND_NO, Game, asked_by
from kernels cimport Compared, Comparison, prefetch
from questions cimport QUESTION_WORDS, Agreement, Questions, find_agreement, orphans_of


cdef enum:
    PLANES = 7  # bits in a number of groups

cdef struct Counter:
    Context* context
    const Questions* questions
    Finest* finest
    # Of the answers that were counted last:
    Agreement agreement
    int choice  # of letters, for these:
    const GuessList* guesses
    uint64_t* groups  # bit p of each guess's number of groups is in set p

    uint32_t live[64 * QUESTION_WORDS]  # the kernel knows a question by its place here
    int live_count
    uint16_t places[64 * QUESTION_WORDS]
    Compared compared[LARGEST_CORE]
    uint16_t* yes_lists  # what `compared` points to
    uint32_t* telling
    uint64_t* legal  # sets of places among `guesses`
    uint64_t* too_good


cdef inline Counter* new_counter(Context* context, Finest* finest) except NULL:
    cdef Counter* counter = <Counter*>allocate(context, 1, sizeof(Counter))
    cdef int words = finest.questions.guess_words
    counter.context, counter.questions, counter.finest = context, finest.questions, finest
    counter.groups = <uint64_t*>allocate(context, PLANES * words, 8)
    counter.yes_lists = <uint16_t*>allocate(context, LARGEST_CORE * context.game.slots, 2)
    counter.telling = <uint32_t*>allocate(context, LARGEST_CORE * (finest.questions.count + 1), 4)
    counter.legal = <uint64_t*>allocate(context, words, 8)
    counter.too_good = <uint64_t*>allocate(context, words, 8)
    return counter


cdef inline void make_core(
    Counter* counter, const uint16_t* answers, int size, const Facts* facts, int wanted, Core* core
) noexcept nogil:
    """Fill in the core, where the `facts` limit the legal guesses.

    A core that needs fewer facts serves more guesses. So it gives up as many as it can, the last
    first, while it keeps its shortfall or the `wanted` one.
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
    count_groups(counter, answers, size)
    cdef int most = most_groups(counter, facts, needs)
    if facts.count:
        drop_needs(counter, max(most, size - wanted), facts, needs)
        most = most_groups(counter, facts, needs)
    core.answer, core.size, core.shortfall = answers[0], size, size - most


cdef inline void choose_guesses(
    Counter* counter, const uint64_t* needs, const uint64_t* required
) noexcept nogil:
    """A guess that asks more than a legal one is legal too, unless a no can make it illegal."""
    cdef uint64_t telling[QUESTION_WORDS]
    cdef bint strict = counter.context.game.legality == KEEP_YES_AND_NO
    cdef int word
    for word in range(counter.questions.words):
        telling[word] = ~<uint64_t>0 if strict else counter.agreement.live[word] | needs[word]
    counter.choice = choose_letters(counter.finest, telling, required)
    counter.guesses = list_for(counter.finest, counter.choice)


cdef inline void count_groups(Counter* counter, const uint16_t* answers, int size) noexcept nogil:
    cdef int words = counter.guesses.words, word, place, i
    cdef uint64_t live[QUESTION_WORDS]
    cdef Compared answer
    for word in range(counter.questions.words):
        live[word] = counter.agreement.any_yes[word] & ~counter.agreement.all_yes[word]
    counter.live_count = list_members(live, counter.questions.words, counter.live)
    for i in range(counter.live_count):
        counter.places[counter.live[i]] = i
        for word in range(words // 8):
            prefetch(askers_in(counter.guesses, counter.live[i]) + 8 * word)
    for i in range(size):  # shortest lists first, as the kernel wants
        answer, place = describe(counter, i, answers[i]), i
        while place and counter.compared[place - 1].count > answer.count:
            counter.compared[place] = counter.compared[place - 1]
            place -= 1
        counter.compared[place] = answer
    memset(counter.groups, 0, 8 * PLANES * words)
    cdef Comparison comparison = Comparison(
        counter.guesses.askers, words, &counter.compared[0], size, counter.groups
    )
    counter.context.game.kernels.compare(&comparison)
    counter.context.work += 2000 + size * size * (4 + words // 8)


cdef inline Compared describe(Counter* counter, int row, int answer) noexcept nogil:
    """An answer as the kernel wants it. A child stands in for its parent, to shorten the list."""
    cdef const Game* game = counter.context.game
    cdef const int32_t* asked = asked_by(game, game.guess_of[answer])
    cdef const int32_t* parents = counter.questions.parents
    cdef const uint64_t* orphans = orphans_of(counter.questions, answer)
    cdef int live_count = counter.live_count, set_bytes = 8 * counter.guesses.words
    cdef uint16_t* yes = counter.yes_lists + row * game.slots
    cdef uint32_t* telling = counter.telling + row * (live_count + 1)
    cdef uint32_t nobody = set_bytes * counter.questions.count
    cdef uint64_t with_child[QUESTION_WORDS]
    cdef int count = 0, question, parent, i
    for i in range(live_count):
        question = counter.live[i]
        question += has(orphans, question) * (parents[question] - question)  # without a branch
        telling[i] = set_bytes * question
    telling[live_count] = nobody
    memset(with_child, 0, sizeof(with_child))
    for i in range(game.slots):
        parent = parents[asked[i]]
        with_child[parent >> 6] |= <uint64_t>(parent != asked[i]) << (parent & 63)
    for i in range(game.slots):
        question = asked[i]
        if not has(counter.agreement.all_yes, question):
            telling[counter.places[question]] = nobody
            yes[count] = counter.places[question]
            count += not has(with_child, question)
    for i in range(count, game.slots):
        yes[i] = live_count
    return Compared(yes, count, telling)


cdef inline void keep_legal(
    Counter* counter, const Facts* facts, const uint64_t* needs
) noexcept nogil:
    """Fill in `legal`, by those of the facts whose questions are among the `needs`."""
    cdef int words = counter.guesses.words, word, i
    cdef uint64_t* legal = counter.legal
    cdef const uint64_t* askers
    cdef uint64_t flip
    memset(legal, 0xFF, 8 * words)  # a place past the end has one group, and does no harm
    for i in range(facts.count):
        if has(needs, facts.items[i].question):
            askers = askers_in(counter.guesses, facts.items[i].question)
            flip = 0 if facts.items[i].yes else ~<uint64_t>0
            for word in range(words):
                legal[word] &= askers[word] ^ flip


cdef inline int most_groups(
    Counter* counter, const Facts* facts, const uint64_t* needs
) noexcept nogil:
    """Of any legal guess. The number is found from its highest bit down."""
    cdef int words = counter.guesses.words, most = 0, plane, word
    cdef uint64_t* legal = counter.legal
    cdef const uint64_t* bits
    keep_legal(counter, facts, needs)
    for plane in range(PLANES - 1, -1, -1):
        bits = counter.groups + plane * words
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
        bits = counter.groups + plane * words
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
