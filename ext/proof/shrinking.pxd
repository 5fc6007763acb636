"""Choosing a part of a group that many guesses leave whole. No bound rests on the choice.

A guess leaves a set whole if all its answers have each letter of the guess in the same places, or
nowhere. So each step keeps the answers that agree on one more letter: the one that is in the most
guesses, for the fewest answers lost.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from search.arena cimport copy_of
from search.bitsets cimport lowest_bit
from words.context cimport Context, allocate


cdef enum:
    LETTERS = 64  # only the commonest are looked at
    PATTERNS = 256

cdef struct Letters:  # optree/certificate/letters.py makes the arrays
    const uint64_t* present  # by answer: a bit for each of its letters
    const uint8_t* patterns  # [answer][letter]: a number for its places, or 0 if it is absent
    const uint32_t* guesses_with  # by letter


cdef inline Letters* new_letters(Context* context, arrays) except NULL:
    cdef Letters* letters = <Letters*>allocate(context, 1, sizeof(Letters))
    letters.present = <uint64_t*>copy_of(&context.arena, arrays.present, "u8")
    letters.patterns = <uint8_t*>copy_of(&context.arena, arrays.patterns, "u1")
    letters.guesses_with = <uint32_t*>copy_of(&context.arena, arrays.guesses_with, "u4")
    return letters


cdef inline int shrink(const Letters* letters, uint16_t* answers, int size, int least) noexcept:
    """Move a part of `least` answers or more to the front, and return its size."""
    cdef int holders[LETTERS]
    cdef int letter, pattern, kept, best_letter, best_pattern = 0, i
    cdef uint64_t bits, seen
    cdef float score, best
    while True:
        memset(holders, 0, sizeof(holders))
        seen, best, best_letter = 0, 0, -1
        for i in range(size):
            bits = letters.present[answers[i]]
            seen |= bits
            while bits:
                holders[lowest_bit(bits)] += 1
                bits &= bits - 1
        while seen:
            letter = lowest_bit(seen)
            seen &= seen - 1
            pattern, kept = 0, size - holders[letter]
            if holders[letter] >= max(least, kept):
                kept = commonest_pattern(letters, answers, size, letter, &pattern)
            if least <= kept < size:
                score = <float>letters.guesses_with[letter] * (size + kept) / (size - kept)
                if score > best:
                    best, best_letter, best_pattern = score, letter, pattern
        if best_letter < 0:
            return size
        kept = 0
        for i in range(size):
            answers[kept] = answers[i]
            kept += letters.patterns[answers[i] * LETTERS + best_letter] == best_pattern
        size = kept


cdef inline int commonest_pattern(
    const Letters* letters, const uint16_t* answers, int size, int letter, int* commonest
) noexcept:
    """Returns how many of the answers have it."""
    cdef uint16_t counts[PATTERNS]
    cdef int most = 0, pattern, i
    memset(counts, 0, sizeof(counts))
    for i in range(size):
        pattern = letters.patterns[answers[i] * LETTERS + letter]
        counts[pattern] += 1
        if counts[pattern] > most:
            most, commonest[0] = counts[pattern], pattern
    return most
