"""Roughly what shortfall a position's best guess will leave. It only chooses what to ask for."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from search.bitsets cimport lowest_bit, overlap
from search.context cimport Context, allocate
from search.position cimport Position
from words.cores.questions cimport Questions, askers_of
from words.game cimport Game, count_yeses
from words.tally cimport Tally, clear_tally, new_tally, size_of, tally_replies


cdef enum:
    QUESTIONS_TRIED = 10
    GUESSES_TRIED = 6  # after each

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
    """Try a few guesses that ask the best three questions, a few that ask four, and so on."""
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
            if taken >= 3:
                least = min(least, best_of_first(forecaster, position))
    return least if taken >= 3 else best_of_first(forecaster, position)


cdef inline int most_telling(
    const Questions* questions, const int* counts, int size
) noexcept nogil:
    """Among the parents. One to which all say yes still has children that tell something."""
    cdef int best = 0, question
    cdef double most = -1, yes, worth
    for question in range(questions.count):
        if questions.parents[question] == question:
            yes = counts[question] / <double>size
            worth = yes * (1.25 - yes) if yes < 1 else 0.12
            if worth > most:
                best, most = question, worth
    return best


cdef inline double best_of_first(Forecaster* forecaster, const Position* position) noexcept nogil:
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
    """From its groups' sizes alone, by a curve that was fitted to English words."""
    cdef int size, i
    cdef Tally* tally = forecaster.tally
    cdef double total = 0
    tally_replies(tally, position, guess)
    for i in range(tally.count):
        size = size_of(tally, i)
        if size > 8:
            total += 0.5 + 0.8 * (size - 8) * (size - 8) / (size + 22)
    clear_tally(tally)
    return total
