"""An estimate of the shortfall that a position's best guess leaves. No bound rests on it.

It tries a few guesses that ask the most telling questions, and estimates the shortfall of each
from the sizes of its groups.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from search.bitsets cimport lowest_bit, overlap
from words.context cimport Context, allocate
from words.cores.questions cimport Questions, askers_of
from words.game cimport Game, count_yeses
from words.position cimport Position
from words.tally cimport Tally, clear_tally, new_tally, size_of, tally_replies


cdef enum:
    # More of these two would find a better guess, and make every forecast slower.
    QUESTIONS_TRIED = 10
    GUESSES_TRIED = 6  # after each question
    FEWEST_ASKED = 3  # guesses that ask fewer of the telling questions are seldom the best
    # The curve from a group's size to its shortfall, which was fitted to English words:
    SEPARABLE = 8  # some guess nearly always tells this many answers apart
    BEND = 22  # the larger this is, the more slowly the curve turns from a parabola into a line

cdef extern from *:
    const double FIRST_SHORTFALL "0.5"  # where the curve starts, above SEPARABLE answers
    const double LAST_SLOPE "0.8"  # what each further answer adds, in a very large group
    # A yes tells more than a no, as it also tells a place. So the best question is one to which
    # more than half say yes: half of this.
    const double YES_BIAS "1.25"
    const double WORTH_OF_PLACES "0.12"  # of a letter that all have, though not in one place

cdef struct Forecaster:
    Context* context
    const Questions* questions
    Tally* tally
    int* yes_counts  # by question
    uint64_t* guesses


cdef inline Forecaster* new_forecaster(Context* context, const Questions* questions) except NULL:
    cdef Forecaster* forecaster = <Forecaster*>allocate(context, 1, sizeof(Forecaster))
    forecaster[0] = Forecaster(
        context, questions, new_tally(context),
        <int*>allocate(context, questions.count, sizeof(int)),
        <uint64_t*>allocate(context, questions.guess_words, 8),
    )
    return forecaster


cdef inline double forecast(Forecaster* forecaster, const Position* position) noexcept nogil:
    """The least estimate of a few guesses that ask the best three questions, four, and so on."""
    cdef const Game* game = forecaster.context.game
    cdef const Questions* questions = forecaster.questions
    cdef const uint64_t* askers
    cdef double least = position.size
    cdef int taken = 0, question, word, i
    memset(forecaster.yes_counts, 0, sizeof(int) * questions.count)
    for i in range(position.size):
        count_yeses(game, position.answers[i], 1, forecaster.yes_counts)
    memset(forecaster.guesses, 0, 8 * game.words)
    memset(forecaster.guesses, 0xFF, game.guesses // 8)
    for _ in range(QUESTIONS_TRIED):
        question = most_telling(questions, forecaster.yes_counts, position.size)
        forecaster.yes_counts[question], askers = 0, askers_of(questions, question, True)
        if overlap(forecaster.guesses, askers, game.words):
            for word in range(game.words):
                forecaster.guesses[word] &= askers[word]
            taken += 1
            if taken >= FEWEST_ASKED:
                least = min(least, best_of_first(forecaster, position))
    return least if taken >= FEWEST_ASKED else best_of_first(forecaster, position)


cdef inline int most_telling(
    const Questions* questions, const int* counts, int size
) noexcept nogil:
    """The letter that best splits `size` answers, of which counts[question] say yes."""
    cdef int best = 0, question
    cdef double most = -1, yes, worth
    for question in range(questions.count):
        if questions.parents[question] == question:
            yes = counts[question] / <double>size
            worth = yes * (YES_BIAS - yes) if yes < 1 else WORTH_OF_PLACES
            if worth > most:
                best, most = question, worth
    return best


cdef inline double best_of_first(Forecaster* forecaster, const Position* position) noexcept nogil:
    """The least estimate of the first few of the forecaster's `guesses`."""
    cdef double least = position.size
    cdef int tries = GUESSES_TRIED, word
    cdef uint64_t left
    for word in range(forecaster.context.game.words):
        left = forecaster.guesses[word]
        while left and tries:
            least = min(least, forecast_for(forecaster, position, 64 * word + lowest_bit(left)))
            tries, left = tries - 1, left & (left - 1)
    return least


cdef inline double forecast_for(
    Forecaster* forecaster, const Position* position, int guess
) noexcept nogil:
    """An estimate of the shortfall that one guess leaves, from the sizes of its groups."""
    cdef int size, extra, i
    cdef Tally* tally = forecaster.tally
    cdef double total = 0
    tally_replies(tally, position, guess)
    for i in range(tally.count):
        size = size_of(tally, i)
        extra = size - SEPARABLE
        if extra > 0:
            total += FIRST_SHORTFALL + LAST_SLOPE * extra * extra / (size + BEND)
    clear_tally(tally)
    return total
