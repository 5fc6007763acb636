"""Choosing a part of a group that many guesses leave whole. Any choice is sound.

Each step keeps the answers that agree on one more question, such as "no T" or "O comes third". It
takes the question that the most guesses ask, for the fewest answers lost.
"""

from libc.stdint cimport uint16_t, uint32_t
from libc.string cimport memset

from search.bitsets cimport has, list_members
from words.context cimport Context, allocate
from words.cores.questions cimport Agreement, Questions, find_agreement, yes_of
from words.game cimport count_yeses


cdef enum:  # in the units of `context.work`
    SHRINK_WORK = 500
    WORK_EACH = 20  # for each answer

cdef struct Shrinker:
    Context* context
    const Questions* questions
    int* yes_counts  # by question; all 0 between uses
    uint32_t* live  # the questions on which the answers disagree


cdef inline Shrinker* new_shrinker(Context* context, const Questions* questions) except NULL:
    cdef Shrinker* shrinker = <Shrinker*>allocate(context, 1, sizeof(Shrinker))
    shrinker[0] = Shrinker(
        context, questions,
        <int*>allocate(context, questions.count, sizeof(int)),
        <uint32_t*>allocate(context, questions.count + 1, 4),
    )
    return shrinker


cdef inline int shrink(Shrinker* shrinker, uint16_t* answers, int size, int least) noexcept nogil:
    """Drop answers in place, but keep at least `least`. Returns how many are kept."""
    cdef Agreement agreement
    cdef int* counts = shrinker.yes_counts
    cdef int live_count = 0, question, kept, i
    cdef bint yes
    for i in range(size):
        count_yeses(shrinker.context.game, answers[i], 1, counts)
    find_agreement(shrinker.questions, answers, size, &agreement)
    for i in range(shrinker.questions.words):
        agreement.any_yes[i] &= ~agreement.all_yes[i]
    live_count = list_members(agreement.any_yes, shrinker.questions.words, shrinker.live)
    shrinker.context.work += SHRINK_WORK + WORK_EACH * size

    while True:
        question = best_question(shrinker, &live_count, size, least)
        if question < 0:
            break
        yes, kept = keeps_yes(shrinker, question, size), 0
        for i in range(size):
            if has(yes_of(shrinker.questions, answers[i]), question) == yes:
                answers[kept] = answers[i]
                kept += 1
            else:
                count_yeses(shrinker.context.game, answers[i], -1, counts)
        size = kept
    memset(counts, 0, sizeof(int) * shrinker.questions.count)
    return size


cdef inline bint keeps_yes(const Shrinker* shrinker, int question, int size) noexcept nogil:
    """Whether to keep the answers that say yes to the question, or else those that say no.

    Answers without an E agree on all its places, so for a letter it is no. For a place, no is of
    use only if all the answers have the letter, and then the larger side is kept.
    """
    cdef int parent = shrinker.questions.parents[question]
    cdef const int* counts = shrinker.yes_counts
    return parent != question and (counts[parent] < size or 2 * counts[question] > size)


cdef inline int best_question(
    Shrinker* shrinker, int* live_count, int size, int least
) noexcept nogil:
    """The next question to agree on, or -1 if each would leave fewer than `least` answers.

    On the way it drops from `live` those, and the questions on which the answers now agree.
    """
    cdef const Questions* questions = shrinker.questions
    cdef const int* counts = shrinker.yes_counts
    cdef int best = -1, still_live = 0, question, kept, askers, i
    cdef float best_worth = 0, worth
    for i in range(live_count[0]):
        question = shrinker.live[i]
        if not 0 < counts[question] < size:
            continue
        if keeps_yes(shrinker, question, size):
            kept, askers = counts[question], questions.asker_counts[questions.parents[question]]
        else:
            kept, askers = size - counts[question], questions.asker_counts[question]
        if kept >= least:
            shrinker.live[still_live] = question
            still_live += 1
            worth = <float>askers * (size + kept) / (size - kept)
            if worth > best_worth:
                best, best_worth = question, worth
    live_count[0] = still_live
    return best
