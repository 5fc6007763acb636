"""Short lists of guesses that are sure to hold one with the most groups.

A letter is *silent* if it tells nothing about some answers. If E and S are silent, TRIED splits
them at least as finely as TRIES, which need not be counted. And if hard mode *requires* an A, no
guess without one need be counted. A *choice* says which of the commonest letters are silent, and
which are required. Its list is made on first use, and all threads share it.

Here a letter is a question that has no parent (its *root*), together with its children.
"""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from search.allowance cimport Allowance, is_half_used, take_memory
from search.arena cimport Arena, reserve
from search.bitsets cimport add, has, list_members, next_in_all, overlap
from search.locks cimport ACQUIRE, RELEASE, atomic_load_pointer, atomic_store_pointer, lock, unlock
from words.cores.guess_list cimport GuessList, askers_in, list_bytes, list_guesses
from words.cores.questions cimport MOST_SLOTS, QUESTION_WORDS, Questions
from words.game cimport Game, asked_by, filler_of


cdef enum:
    LETTERS = 8  # each one more would shorten the lists a little, and triple their number
    CHOICES = 1 << 2 * LETTERS  # a bit for each required letter, then one for each silent letter

cdef struct Finest:
    const Game* game
    const Questions* questions
    Allowance* allowance
    int letter_count
    int roots[LETTERS]  # commonest first
    uint64_t letters[LETTERS][QUESTION_WORDS]  # all the questions of each
    GuessList* lists[CHOICES]
    int locked  # while a list is made. It guards the two below
    uint32_t* kept  # the guesses of the new list
    uint8_t* telling_counts  # by place on the longer list: its questions that are not silent


cdef inline Finest* new_finest(
    Arena* arena, const Game* game, const Questions* questions, Allowance* allowance
) except NULL:
    cdef Finest* finest = <Finest*>reserve(arena, 1, sizeof(Finest))
    cdef int question, guess
    finest.game, finest.questions, finest.allowance = game, questions, allowance
    finest.kept = <uint32_t*>reserve(arena, game.guesses, 4)
    finest.telling_counts = <uint8_t*>reserve(arena, game.guesses, 1)
    roots = [
        (-questions.asker_counts[question], question) for question in range(questions.count)
        if questions.parents[question] == question
        and questions.asker_counts[question] < game.columns
    ]
    for _, root in sorted(roots)[:LETTERS]:
        for question in range(questions.count):
            if questions.parents[question] == root:
                add(finest.letters[finest.letter_count], question)
        finest.roots[finest.letter_count] = root
        finest.letter_count += 1
    for guess in range(game.guesses):
        finest.kept[guess] = guess
    cdef void* zeros = reserve(arena, 1, list_bytes(game, game.guesses))
    finest.lists[0] = list_guesses(game, finest.kept, game.guesses, zeros)
    return finest


cdef inline void free_finest(Finest* finest) noexcept nogil:
    cdef int choice
    for choice in range(1, CHOICES):
        if finest.lists[choice]:
            free(finest.lists[choice])


cdef inline int choose_letters(
    const Finest* finest, const uint64_t* telling, const uint64_t* required
) noexcept nogil:
    """The choice whose list can stand in for every guess that asks the `required` questions.

    For each such guess, some guess on the list asks all the `telling` questions that it asks. The
    list may also hold guesses that lack a required question.
    """
    cdef int choice = 0, letter
    for letter in range(finest.letter_count):
        if required and has(required, finest.roots[letter]):
            choice |= 1 << letter
        elif not overlap(finest.letters[letter], telling, finest.questions.words):
            choice |= 1 << LETTERS + letter
    return choice


cdef inline bint requires(const Finest* finest, int choice, int question) noexcept nogil:
    """Whether the list may lack a guess merely because it does not ask the question."""
    cdef int letter
    for letter in range(finest.letter_count):
        if choice >> letter & 1 and finest.roots[letter] == question:
            return True
    return False


cdef inline const GuessList* list_for(Finest* finest, int choice) noexcept nogil:
    cdef const GuessList* found = <GuessList*>atomic_load_pointer(
        <void**>&finest.lists[choice], ACQUIRE
    )
    if found == NULL:
        lock(&finest.locked)
        found = make_list(finest, choice)
        unlock(&finest.locked)
    return found


cdef inline const GuessList* make_list(Finest* finest, int choice) noexcept nogil:
    """Make a list by filtering a longer one, whose choice lacks the last letter of this choice.

    The longer list can stand in for this one, and does so if memory is short.
    """
    if finest.lists[choice]:
        return finest.lists[choice]
    cdef int last = 0, count
    while choice >> last + 1:
        last += 1
    cdef const GuessList* longer = make_list(finest, choice ^ 1 << last)
    if is_half_used(finest.allowance):
        return longer
    if last < LETTERS:
        count = keep_askers(finest, longer, finest.roots[last])
    else:
        count = keep_undominated(finest, longer, choice >> LETTERS)
    cdef void* zeros = take_memory(finest.allowance, list_bytes(finest.game, count))
    if zeros == NULL:
        return longer
    cdef GuessList* made = list_guesses(finest.game, finest.kept, count, zeros)
    atomic_store_pointer(<void**>&finest.lists[choice], made, RELEASE)
    return made


cdef inline int keep_askers(Finest* finest, const GuessList* longer, int question) noexcept nogil:
    cdef int count = list_members(askers_in(longer, question), longer.words, finest.kept), i
    for i in range(count):
        finest.kept[i] = longer.guesses[finest.kept[i]]
    return count


cdef inline int keep_undominated(
    Finest* finest, const GuessList* longer, int silent
) noexcept nogil:
    """Keep the guesses that no other outdoes once these letters are silent. Says how many.

    A guess that asks nothing but silent letters is outdone by the first on the list.
    """
    cdef uint64_t ignored[QUESTION_WORDS]
    cdef const uint64_t* askers[MOST_SLOTS]
    cdef int kept = 0, letter, word, place, count
    memset(ignored, 0, sizeof(ignored))
    add(ignored, filler_of(finest.game))
    for letter in range(finest.letter_count):
        for word in range(finest.questions.words if silent >> letter & 1 else 0):
            ignored[word] |= finest.letters[letter][word]
    for place in range(longer.count):
        finest.telling_counts[place] = list_telling(finest.game, longer, place, ignored, askers)
    for place in range(longer.count):
        count = list_telling(finest.game, longer, place, ignored, askers)
        finest.kept[kept] = longer.guesses[place]
        kept += place == 0 if count == 0 else not is_outdone(finest, longer, place, askers, count)
    return kept


cdef inline bint is_outdone(
    const Finest* finest, const GuessList* guesses, int place, const uint64_t** askers, int count
) noexcept nogil:
    """Whether another guess asks all this one's telling questions, and asks more or comes earlier.

    `askers` has a set of guesses for each of those questions. The order keeps one of any equals.
    """
    cdef int rival = -1
    while True:
        rival = next_in_all(finest.game.kernels, askers, count, guesses.words, rival + 1)
        if rival >= guesses.count:
            return False
        if rival < place or finest.telling_counts[rival] > finest.telling_counts[place]:
            return True


cdef inline int list_telling(
    const Game* game, const GuessList* guesses, int place, const uint64_t* ignored,
    const uint64_t** askers,
) noexcept nogil:
    """Fill in the askers of each question of one guess that is not ignored. Says how many."""
    cdef const int32_t* asked = asked_by(game, guesses.guesses[place])
    cdef int count = 0, slot
    for slot in range(game.slots):
        askers[count] = askers_in(guesses, asked[slot])
        count += not has(ignored, asked[slot])
    return count
