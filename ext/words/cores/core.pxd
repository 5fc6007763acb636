"""A core: a few answers, of which some cannot be won within two guesses, whatever is played.

No guess makes more than five groups of the seven answers that end in ATCH, and the guess after it
wins at most one answer in each group. So two of them need a third guess: their *shortfall* is 2.
They disagree only on questions about their first letters, which are their *live* questions. A guess
that asks none of those, such as SOUND, gives them all one reply: it *leaves the core whole*.

A core does not list its answers. It holds those that differ from `answer` only on live questions.
"""

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from words.cores.questions cimport QUESTION_WORDS, Questions
from words.game cimport Game
from words.legality cimport keeps_facts


cdef enum:
    LARGEST_CORE = 127  # answers, so that a count of their groups fits seven bits

cdef struct Core:  # stored without the unused end of `sets`: see `core_bytes`
    uint16_t answer  # any one of its answers
    uint8_t size
    uint8_t shortfall  # how many of them cannot be won within two guesses
    # Two sets of questions: the live ones, and in hard and strict mode the core's *needs*. The
    # shortfall was counted without the guesses that become illegal once the needs have been asked,
    # so it holds only from then on.
    uint64_t sets[2 * QUESTION_WORDS]

cdef struct Fact:  # a question that has been asked, and its answer
    int question
    bint yes

cdef struct Facts:
    Fact items[64 * QUESTION_WORDS]
    int count
    uint64_t lasting[QUESTION_WORDS]  # the yeses from before the last guess, which a core may keep

cdef struct Path:  # the questions that have been asked
    uint64_t before[QUESTION_WORDS]  # on the way to a position
    uint64_t with_guess[QUESTION_WORDS]  # and by the guess that is tried there


cdef inline size_t core_bytes(const Game* game, const Questions* questions) noexcept nogil:
    return 8 + 8 * questions.words * (2 if keeps_facts(game) else 1)


cdef inline const uint64_t* live_of(const Core* core) noexcept nogil:
    return core.sets


cdef inline const uint64_t* needs_of(const Core* core, const Questions* questions) noexcept nogil:
    """The questions that must have been asked. Only hard and strict mode store them."""
    return core.sets + questions.words
