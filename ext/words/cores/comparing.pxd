"""Counting the groups that each guess on a list makes of some answers, by kernels/compare.h."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from kernels.kernels cimport LINE, STRETCH_BYTES, Compared, Comparison, prefetch
from search.bitsets cimport list_members, lowest_bit
from words.context cimport Context, allocate
from words.cores.core cimport LARGEST_CORE
from words.cores.describing cimport Describer, describe, new_describer
from words.cores.guess_list cimport GuessList, askers_in
from words.cores.questions cimport QUESTION_WORDS, Agreement, Questions


cdef enum:
    PLANES = 7  # bits in a number of groups
    ROW_WORDS = 2  # in a set of LARGEST_CORE rows
    COUNT_WORK = 2000  # to prepare one count, in the units of `context.work`

cdef struct Holders:  # the rows so far that have a letter
    uint64_t all[ROW_WORDS]
    uint64_t repeating[ROW_WORDS]  # those that have it more than once

cdef struct Comparer:
    Context* context
    const Questions* questions
    uint64_t* groups  # bit p of each guess's number of groups is in set p
    uint8_t* room  # for the kernel
    Compared rows[LARGEST_CORE]
    Describer* describer  # the rows point into this and the next
    uint8_t near_lists[LARGEST_CORE][LARGEST_CORE]
    Holders* holders  # by question


cdef inline Comparer* new_comparer(Context* context, const Questions* questions) except NULL:
    cdef Comparer* comparer = <Comparer*>allocate(context, 1, sizeof(Comparer))
    comparer.context, comparer.questions = context, questions
    comparer.groups = <uint64_t*>allocate(context, PLANES * questions.guess_words, 8)
    comparer.room = <uint8_t*>allocate(context, questions.count, STRETCH_BYTES)
    comparer.describer = new_describer(context, questions, LARGEST_CORE)
    comparer.holders = <Holders*>allocate(context, questions.count, sizeof(Holders))
    return comparer


cdef inline void count_groups(
    Comparer* comparer, const GuessList* guesses, const uint16_t* answers, int size,
    const Agreement* agreement,
) noexcept nogil:
    """Fill in the comparer's `groups`. Its sets hold places on the list, and not guesses."""
    cdef uint32_t named[64 * QUESTION_WORDS]
    cdef int count = list_members(agreement.any_yes, comparer.questions.words, named)
    cdef int line, place, i
    cdef Compared row
    for i in range(count):
        memset(&comparer.holders[named[i]], 0, sizeof(Holders))
        for line in range((guesses.count + 8 * LINE - 1) // (8 * LINE)):
            prefetch(askers_in(guesses, named[i]) + LINE // 8 * line)
    for i in range(size):  # shortest lists first, as the kernel wants
        row, place = describe(comparer.describer, i, answers[i], agreement.all_yes), i
        while place and comparer.rows[place - 1].count > row.count:
            comparer.rows[place] = comparer.rows[place - 1]
            place -= 1
        comparer.rows[place] = row
    for i in range(size):
        list_near(comparer, i)
    memset(comparer.groups, 0, 8 * PLANES * guesses.words)
    cdef Comparison comparison = Comparison(
        guesses.askers, guesses.words, guesses.count, &comparer.rows[0], size, &named[0], count,
        comparer.room, comparer.groups,
    )
    comparer.context.game.kernels.compare(&comparison)
    comparer.context.work += COUNT_WORK + size * size * (4 + guesses.words // 8)


cdef inline void list_near(Comparer* comparer, int number) noexcept nogil:
    """List the earlier rows that the kernel must compare with this one singly.

    Those share two letters with it, or one letter that either of them repeats.
    """
    cdef Compared* row = &comparer.rows[number]
    cdef uint8_t* listed = comparer.near_lists[number]
    cdef uint64_t sharing, near, bit = <uint64_t>1 << number % 64
    cdef Holders* holders
    cdef int count = 0, word, i
    for word in range(number // 64 + 1):
        sharing = near = 0
        for i in range(row.count):
            holders = &comparer.holders[row.letters[i]]
            near |= sharing & holders.all[word] | holders.repeating[word]
            sharing |= holders.all[word]
        while near:
            listed[count] = 64 * word + lowest_bit(near)
            count, near = count + 1, near & (near - 1)
    row.near, row.near_count = listed, count
    for i in range(row.count):
        holders = &comparer.holders[row.letters[i]]
        holders.repeating[number // 64] |= holders.all[number // 64] & bit
        holders.all[number // 64] |= bit
