"""A core: a few answers, of which some cannot be won within two guesses, whatever is played."""

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from words.cores.questions cimport QUESTION_WORDS, Questions
from words.game cimport Game
from words.legality cimport keeps_facts


cdef enum:
    LARGEST_CORE = 127  # answers

cdef struct Core:  # stored without the unused end of `sets`: see `core_bytes`
    uint16_t answer  # any one of them
    uint8_t size
    uint8_t shortfall  # how many cannot be won
    # Two sets of questions. A guess that asks none of the first leaves the core whole. The
    # shortfall holds once all of the second have been asked, as that makes guesses illegal.
    uint64_t sets[2 * QUESTION_WORDS]

cdef struct Fact:
    int question
    bint yes

cdef struct Facts:
    Fact items[64 * QUESTION_WORDS]
    int count
    uint64_t lasting[QUESTION_WORDS]  # yeses that are not worth doing without

cdef struct Path:  # the questions that have been asked
    uint64_t before[QUESTION_WORDS]  # on the way to a position
    uint64_t with_guess[QUESTION_WORDS]  # and by the guess that is tried there


cdef inline size_t core_bytes(const Game* game, const Questions* questions) noexcept nogil:
    return 8 + 8 * questions.words * (2 if keeps_facts(game) else 1)


cdef inline const uint64_t* live_of(const Core* core) noexcept nogil:
    return core.sets


cdef inline const uint64_t* needs_of(const Core* core, const Questions* questions) noexcept nogil:
    """Only where guesses become illegal."""
    return core.sets + questions.words
