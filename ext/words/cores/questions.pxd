"""The game's yes/no questions, arranged for work on cores. They never change.

A guess tells two answers apart exactly if it asks a question on which they disagree. Every guess
that asks "is E second?" also asks "is there an E?", which is called its *parent*. Where answers
disagree on a parent, a guess that asks a child splits them anyway. So the child is not counted
among their live questions, which saves time.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t

from kernels.kernels cimport STRIP
from search.arena cimport Arena, reserve
from search.bitsets cimport add, has, is_subset
from words.game cimport CANDIDATES_ONLY, Game, asked_by, count_guesses, filler_of, holders


cdef enum:
    QUESTION_WORDS = 16  # a game with more questions goes without cores
    MOST_SLOTS = 128  # and so does one in which a guess asks more

cdef struct Questions:
    int count
    int words  # in a set of questions
    int guess_words  # in a set of guesses: see `words_for`
    uint64_t* askers  # by question: the guesses that ask it, and then those that do not
    int32_t* asker_counts
    int32_t* parents  # by question; itself if it has none
    uint64_t* yes  # by answer: the questions to which it says yes
    uint64_t* orphans  # by answer: the questions to whose parent it says no
    # By answer and question: the most asked question that tells the answer from any word that says
    # yes to this one. It is the question or its parent, or `count` if the answer says yes too.
    uint16_t* telling
    # By answer: its yeses that are no parent of another, and then `count` in the spare slots. Those
    # that share their parent with no other come first.
    uint16_t* leaves
    uint8_t* lone_counts  # by answer: how many come first

cdef struct Agreement:  # sets of questions, for some answers
    uint64_t any_yes[QUESTION_WORDS]
    uint64_t all_yes[QUESTION_WORDS]
    uint64_t live[QUESTION_WORDS]  # those on which they disagree, though not on the parent


cdef inline int words_for(int guesses) noexcept nogil:
    """The length of a set of guesses, in whole strips as the kernels want."""
    return (max(guesses, 1) + 8 * STRIP - 1) // (8 * STRIP) * (STRIP // 8)


cdef inline bint can_have_cores(const Game* game) noexcept nogil:
    return (
        game.asks_what_it_holds
        and game.legality != CANDIDATES_ONLY
        and game.questions <= 64 * QUESTION_WORDS
        and game.slots <= MOST_SLOTS
    )


cdef inline Questions* new_questions(Arena* arena, const Game* game) except NULL:
    cdef Questions* questions = <Questions*>reserve(arena, 1, sizeof(Questions))
    cdef int count = game.questions, words = (count + 63) // 64, question, word
    cdef int guess_words = words_for(game.columns)
    cdef uint64_t* askers
    questions[0] = Questions(
        count, words, guess_words,
        <uint64_t*>reserve(arena, 2 * count * guess_words, 8),
        <int32_t*>reserve(arena, count, 4),
        <int32_t*>reserve(arena, count, 4),
        <uint64_t*>reserve(arena, game.answers * words, 8),
        <uint64_t*>reserve(arena, game.answers * words, 8),
        <uint16_t*>reserve(arena, game.answers * (count + 1), 2),
        <uint16_t*>reserve(arena, game.answers * game.slots, 2),
        <uint8_t*>reserve(arena, game.answers, 1),
    )
    for question in range(count):
        askers = <uint64_t*>askers_of(questions, question, True)
        for word in range(game.words):
            askers[word] = holders(game, question)[word]
            askers[guess_words + word] = ~askers[word]
        questions.asker_counts[question] = count_guesses(game, askers)
    for question in range(count):
        questions.parents[question] = find_parent(questions, game, question)
    describe_answers(questions, game)
    return questions


cdef inline int find_parent(const Questions* questions, const Game* game, int child) noexcept nogil:
    """The most asked question that comes with the child in every guess, but that not all ask."""
    cdef const int32_t* counts = questions.asker_counts
    cdef int parent = child, question
    for question in range(questions.count):
        if counts[parent] < counts[question] < game.columns and is_subset(
            holders(game, child), holders(game, question), game.words
        ):
            parent = question
    return parent


cdef inline void describe_answers(Questions* questions, const Game* game) noexcept nogil:
    cdef int question, parent, answer, guess
    cdef uint16_t* telling
    for answer in range(game.answers):
        guess, telling = game.guess_of[answer], <uint16_t*>telling_of(questions, answer)
        for question in range(questions.count):
            parent = questions.parents[question]
            telling[question] = question
            if has(holders(game, question), guess):
                add(questions.yes + answer * questions.words, question)
                telling[question] = questions.count
            elif parent != question and not has(holders(game, parent), guess):
                add(questions.orphans + answer * questions.words, question)
                telling[question] = parent
        telling[questions.count] = questions.count
        list_leaves(questions, game, answer)


cdef inline void list_leaves(Questions* questions, const Game* game, int answer) noexcept nogil:
    cdef const int32_t* asked = asked_by(game, game.guess_of[answer])
    cdef const int32_t* parents = questions.parents
    cdef uint16_t* leaves = questions.leaves + answer * game.slots
    cdef int count = 0, lone = 0, children, siblings, slot, other
    for slot in range(game.slots):
        children = siblings = 0
        for other in range(game.slots):
            if other != slot and parents[asked[other]] != asked[other]:
                children += parents[asked[other]] == asked[slot]
                siblings += parents[asked[other]] == parents[asked[slot]]
        if children == 0 and asked[slot] != filler_of(game):
            leaves[count] = asked[slot]
            if siblings == 0:
                leaves[lone], leaves[count] = leaves[count], leaves[lone]
                lone += 1
            count += 1
    for slot in range(count, game.slots):
        leaves[slot] = questions.count
    questions.lone_counts[answer] = lone


cdef inline const uint64_t* askers_of(
    const Questions* questions, int question, bint asking
) noexcept nogil:
    """The guesses that ask the question, or if not `asking` those that do not."""
    return questions.askers + <size_t>(2 * question + 1 - asking) * questions.guess_words


cdef inline const uint64_t* yes_of(const Questions* questions, int answer) noexcept nogil:
    return questions.yes + answer * questions.words


cdef inline const uint64_t* orphans_of(const Questions* questions, int answer) noexcept nogil:
    return questions.orphans + answer * questions.words


cdef inline const uint16_t* telling_of(const Questions* questions, int answer) noexcept nogil:
    return questions.telling + answer * (questions.count + 1)


cdef inline void find_agreement(
    const Questions* questions, const uint16_t* answers, int size, Agreement* agreement
) noexcept nogil:
    cdef uint64_t any_yes, all_yes, orphans
    cdef int word, i
    for word in range(questions.words):
        any_yes, all_yes, orphans = 0, ~<uint64_t>0, 0
        for i in range(size):
            any_yes |= yes_of(questions, answers[i])[word]
            all_yes &= yes_of(questions, answers[i])[word]
            orphans |= orphans_of(questions, answers[i])[word]
        agreement.any_yes[word], agreement.all_yes[word] = any_yes, all_yes
        agreement.live[word] = any_yes & ~all_yes & ~orphans
