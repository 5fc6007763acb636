"""Some of the guesses, numbered from 0 so that sets of them are short."""

from libc.stdint cimport uint32_t, uint64_t

from kernels.kernels cimport LINE
from search.bitsets cimport add
from words.cores.questions cimport words_for
from words.game cimport Game, asked_by, filler_of


cdef struct GuessList:
    int count
    int words  # in a set of places in this list
    uint32_t* guesses
    uint64_t* members  # the same, as a set of guesses
    uint64_t* askers  # for each question, the places of those that ask it; and last an empty set


cdef inline uint64_t* askers_in(const GuessList* guesses, int question) noexcept nogil:
    return guesses.askers + <size_t>question * guesses.words


cdef inline size_t list_bytes(const Game* game, int count) noexcept nogil:
    cdef size_t words = <size_t>(game.questions + 1) * words_for(count) + game.words
    return sizeof(GuessList) + LINE + 8 * words + 4 * count


cdef inline GuessList* list_guesses(
    const Game* game, const uint32_t* guesses, int count, void* zeros
) noexcept nogil:
    """Build a list in `list_bytes` of zeroed memory."""
    cdef GuessList* made = <GuessList*>zeros
    cdef int place, slot, guess
    made.count, made.words = count, words_for(count)
    made.askers = <uint64_t*>((<size_t>(made + 1) + LINE - 1) // LINE * LINE)
    made.members = askers_in(made, game.questions + 1)
    made.guesses = <uint32_t*>(made.members + game.words)
    for place in range(count):
        guess = made.guesses[place] = guesses[place]
        add(made.members, guess)
        add(askers_in(made, filler_of(game)), place)
        for slot in range(game.slots):
            add(askers_in(made, asked_by(game, guess)[slot]), place)
    return made
