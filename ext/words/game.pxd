"""The game as integers. It never changes, so all threads share it."""

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from kernels.kernels cimport Kernels
from search.arena cimport Arena, copy_of, reserve
from search.costs cimport cost_t, to_cost
from search.keys cimport key_t, random_keys
from words.pegs.codes cimport Codes, new_codes


cdef enum:  # which guesses are legal
    ANY_GUESS
    KEEP_YES  # hard mode
    KEEP_YES_AND_NO  # strict mode
    CANDIDATES_ONLY

cdef struct Game:
    int answers
    int guesses  # that may be chosen freely
    int columns  # the guesses, and after them those that are played only when they are forced
    const int32_t* guess_of  # by answer
    const int32_t* answer_of  # by guess, or -1
    const cost_t* masses  # of the answers, heaviest first, or NULL if they are all 1
    const key_t* answer_keys
    const Codes* codes  # NULL unless it is a peg game with every code, and the masses are all 1

    const uint8_t* replies  # a row for each answer, and a column for each guess
    size_t stride
    const uint8_t** by_guess  # the same replies, stored guess by guess
    bint wide  # whether a reply takes two bytes
    const uint16_t* group_counts  # of each guess on all the answers. They never rise
    int most_groups
    int branching  # the most groups that any guess leaves to be solved
    const Kernels* kernels

    int legality
    int questions
    int words  # in a set of guesses, which has a bit for each
    const uint64_t* holds  # for each question, the set of guesses that would answer yes
    const int32_t* asked  # for each guess, `slots` questions; only the filler may repeat
    int slots
    bint asks_what_it_holds  # see optree/words/rules/base.py
    const key_t* fact_keys  # for each question, one for no and one for yes

    # Only for choosing what to try first: see optree/words/search/ordering.py.
    const uint32_t* traits  # by answer
    const uint32_t* estimates  # by group size


cdef inline Game* new_game(Arena* arena, encoding, str kernel) except NULL:
    """From an Encoding, which must outlive it, as the tables of replies are not copied."""
    import numpy as np

    from optree._table import kernels_named

    cdef Game* game = <Game*>reserve(arena, 1, sizeof(Game))
    game.answers, game.columns = len(encoding.answers), len(encoding.guesses)
    game.guesses = encoding.free_guesses
    answer_of = np.full(game.columns, -1)
    answer_of[encoding.guess_of] = np.arange(len(encoding.guess_of))
    game.guess_of = <int32_t*>copy_of(arena, encoding.guess_of, "i4")
    game.answer_of = <int32_t*>copy_of(arena, answer_of, "i4")
    if set(encoding.masses) != {1}:
        game.masses = copy_of_costs(arena, encoding.masses)
    game.answer_keys = random_keys(arena, "answers", game.answers)
    game.codes = new_codes(arena, encoding.codes, encoding.guess_of)

    replies, labels, counts = encoding.replies, encoding.table.labels, encoding.group_counts
    game.replies = <uint8_t*><size_t>replies.ctypes.data
    game.stride, game.wide = replies.strides[0], replies.itemsize == 2
    addresses = labels.ctypes.data + encoding.order * labels.strides[0]
    game.by_guess = <const uint8_t**>copy_of(arena, addresses, "uintp")
    game.group_counts = <uint16_t*>copy_of(arena, counts, "u2")
    game.most_groups, game.branching = counts.max(), (counts - (answer_of >= 0)).max()
    game.kernels = <Kernels*>PyCapsule_GetPointer(kernels_named(kernel), NULL)

    game.legality = ("normal", "hard", "strict", "candidates").index(encoding.legality)
    game.questions, game.words = encoding.holds.shape
    game.holds = <uint64_t*><size_t>encoding.holds.ctypes.data
    game.asked, game.slots = <int32_t*>copy_of(arena, encoding.asked, "i4"), encoding.asked.shape[1]
    game.asks_what_it_holds = encoding.rules.asks_what_it_holds
    game.fact_keys = random_keys(arena, "facts", 2 * game.questions)

    game.traits = <uint32_t*>copy_of(arena, encoding.traits[encoding.guess_of], "u4")
    game.estimates = <uint32_t*>copy_of(arena, encoding.estimates, "u4")
    return game


cdef inline const cost_t* copy_of_costs(Arena* arena, numbers) except NULL:
    cdef cost_t* costs = <cost_t*>reserve(arena, len(numbers), sizeof(cost_t))
    for place, number in enumerate(numbers):
        costs[place] = to_cost(number)
    return costs


cdef inline const uint8_t* place_of_reply(const Game* game, int answer, int guess) noexcept nogil:
    return game.replies + answer * game.stride + (guess << game.wide)


cdef inline int reply(const Game* game, int answer, int guess) noexcept nogil:
    cdef const uint8_t* place = place_of_reply(game, answer, guess)
    return (<const uint16_t*>place)[0] if game.wide else place[0]


cdef inline cost_t mass_of(const Game* game, int answer) noexcept nogil:
    return game.masses[answer] if game.masses else 1


cdef inline const uint64_t* holders(const Game* game, int question) noexcept nogil:
    """The set of guesses that would answer yes."""
    return game.holds + <size_t>question * game.words


cdef inline int count_guesses(const Game* game, const uint64_t* guesses) noexcept nogil:
    return game.kernels.count_members(guesses, game.words)


cdef inline int filler_of(const Game* game) noexcept nogil:
    """The question in a guess's spare slots. Every word says yes to it, so it tells nothing."""
    return game.questions - 1


cdef inline const int32_t* asked_by(const Game* game, int guess) noexcept nogil:
    """Its `game.slots` questions, of which some may be the filler."""
    return game.asked + guess * game.slots


cdef inline void count_yeses(const Game* game, int answer, int step, int* counts) noexcept nogil:
    """Add `step` for each yes, if `asks_what_it_holds`. The filler's count means nothing."""
    cdef const int32_t* asked = asked_by(game, game.guess_of[answer])
    cdef size_t four[4]
    cdef int slots = game.slots, slot, i
    for slot in range(0, slots - 3, 4):  # loads first, for the reason that tally.pxd gives
        for i in range(4):
            four[i] = asked[slot + i]
        for i in range(4):
            counts[four[i]] += step
    for slot in range(slots & ~3, slots):
        counts[asked[slot]] += step
