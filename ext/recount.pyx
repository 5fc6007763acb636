# cython: boundscheck=True, wraparound=False
"""The verifier's one compiled loop: it counts groups, for 512 sets of answers at a time."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

import numpy as np

ctypedef fused reply_t:
    uint8_t
    uint16_t
    uint32_t

cdef enum:
    WORDS = 32  # set number s is bit s % 16 of word s // 16

BATCH = 16 * WORDS


def count_groups(const reply_t[:, ::1] replies, int codes, sets, const Py_ssize_t[::1] guesses):
    """counts[s, g]: how many different replies[g, a] there are among the answers a of sets[s].

    Replies are below `codes`. For a guess that is not among `guesses`, the count is 65535.
    """
    belongs = np.zeros((replies.shape[1], WORDS), np.uint16)
    for number, answers in enumerate(sets):
        belongs[answers, number // 16] |= 1 << number % 16
    result = np.full((len(sets), replies.shape[0]), 65535, np.uint16)

    cdef uint16_t[:, ::1] counts = result, member = belongs
    cdef const Py_ssize_t[::1] members = np.flatnonzero(belongs.any(axis=1))
    cdef uint16_t[:, ::1] seen = np.zeros((codes, WORDS), np.uint16)  # the sets that give a reply
    cdef Py_ssize_t[::1] given = np.zeros(codes, np.intp)  # the replies to this guess so far
    cdef uint8_t[::1] is_given = np.zeros(codes, np.uint8)
    cdef uint16_t[16][WORDS] tally
    cdef uint16_t[WORDS] bits
    cdef uint16_t* row
    cdef Py_ssize_t guess, reply, different, g, i, bit, word
    for g in range(len(guesses)):
        guess, different = guesses[g], 0
        for i in range(len(members)):
            reply = replies[guess, members[i]]
            if not is_given[reply]:
                is_given[reply], given[different] = True, reply
                different += 1
            memcpy(bits, &member[members[i], 0], sizeof(bits))
            row = &seen[reply, 0]
            for word in range(WORDS):
                row[word] |= bits[word]

        memset(tally, 0, sizeof(tally))
        for i in range(different):
            memcpy(bits, &seen[given[i], 0], sizeof(bits))
            memset(&seen[given[i], 0], 0, sizeof(bits))
            is_given[given[i]] = False
            for bit in range(16):
                for word in range(WORDS):
                    tally[bit][word] += bits[word] & 1
                    bits[word] >>= 1
        for i in range(counts.shape[0]):
            counts[i, guess] = tally[i % 16][i // 16]
    return result
